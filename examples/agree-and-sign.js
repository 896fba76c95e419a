// Agrees on a secret, then signs and verifies a file: `npm start -- path/to/file`.

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { backend, ed25519, x25519 } from 'fast25519';

/** @param {Uint8Array} bytes */
const toHex = (bytes) => Buffer.from(bytes).toString('hex');

/** @type {Record<string, string | undefined>} */
const READ_FAILURES = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ERR_FS_FILE_TOO_LARGE: 'it is too large to read at once (ed25519ph.signDigest is for such files)',
};

/**
 * @param {string} path
 * @returns {Uint8Array}
 */
function readMessage(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code = '', message } = /** @type {NodeJS.ErrnoException} */ (error);
    throw new Error(
      `Cannot read ${path}: ${READ_FAILURES[code] ?? message}.\nUsage: npm start -- [file]`,
    );
  }
}

/** @returns {boolean} */
function agreeOnSecret() {
  const alice = x25519.keygen();
  const bob = x25519.keygen();
  const alicesSecret = x25519.getSharedSecret(alice.secretKey, bob.publicKey);
  const bobsSecret = x25519.getSharedSecret(bob.secretKey, alice.publicKey);
  const agreed = Buffer.compare(alicesSecret, bobsSecret) === 0;
  console.log(`
X25519
  Alice's public key  ${toHex(alice.publicKey)}
  Bob's public key    ${toHex(bob.publicKey)}
  same secret         ${agreed ? 'yes' : 'NO'}`);
  return agreed;
}

/**
 * @param {string} path
 * @param {Uint8Array} message
 * @returns {boolean}
 */
function signAndVerify(path, message) {
  const { secretKey, publicKey } = ed25519.keygen();
  const signature = ed25519.sign(message, secretKey);
  const verified = ed25519.verify(signature, message, publicKey);
  console.log(`
Ed25519
  file                ${path} (${message.length} bytes)
  public key          ${toHex(publicKey)}
  signature           ${toHex(signature)}
  verified            ${verified ? 'yes' : 'NO'}`);
  return verified;
}

try {
  const [argument] = process.argv.slice(2);
  // npm runs scripts in the package's folder, and keeps the user's own in INIT_CWD.
  const path = argument
    ? resolve(
        process.env.npm_lifecycle_event === 'start' ? (process.env.INIT_CWD ?? '') : '',
        argument,
      )
    : fileURLToPath(new URL('../README.md', import.meta.url));
  const message = readMessage(path);
  const { name, available, reason } = backend();
  console.log(`Back end: ${name} (available: ${available.join(', ')})`);
  if (reason) console.log(`The addon is not in use: ${reason}`);
  if (!agreeOnSecret() || !signAndVerify(path, message)) process.exitCode = 1;
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
