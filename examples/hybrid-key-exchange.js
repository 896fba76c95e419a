// Agrees on a key that is safe while either X25519 or ML-KEM-768 is.
// Run it with `node examples/hybrid-key-exchange.js`.
// Neither party is authenticated, so a real protocol also signs the two messages.

import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { crypto } from 'fast25519/webcrypto';

const { subtle } = crypto;

/** @typedef {{ kem: Uint8Array, x25519: Uint8Array<ArrayBuffer> }} Message */

async function makeX25519Share() {
  const { privateKey, publicKey } = await subtle.generateKey('X25519', false, ['deriveBits']);
  return { privateKey, share: new Uint8Array(await subtle.exportKey('raw', publicKey)) };
}

/**
 * @param {CryptoKey} privateKey
 * @param {Message} message from the other party
 */
async function agree(privateKey, message) {
  const peer = await subtle.importKey('raw', message.x25519, 'X25519', true, []);
  return new Uint8Array(await subtle.deriveBits({ name: 'X25519', public: peer }, privateKey, 256));
}

/**
 * Mixes both secrets with all that was sent, and wipes them.
 * @param {Uint8Array[]} secrets
 * @param {Message[]} messages
 */
async function combine(secrets, messages) {
  const sent = Buffer.concat(messages.flatMap(({ kem, x25519 }) => [kem, x25519]));
  const salt = await subtle.digest('SHA-256', sent);
  const joined = Buffer.concat(secrets);
  const material = await subtle.importKey('raw', joined, 'HKDF', false, ['deriveKey']);
  for (const secret of [joined, ...secrets]) secret.fill(0);
  const hkdf = { name: 'HKDF', hash: 'SHA-256', salt, info: Buffer.from('ML-KEM-768 + X25519') };
  return subtle.deriveKey(hkdf, material, { name: 'AES-GCM', length: 256 }, false, [
    'encrypt',
    'decrypt',
  ]);
}

// The client offers two public keys.
const client = await makeX25519Share();
const clientKem = ml_kem768.keygen();
const offer = { kem: clientKem.publicKey, x25519: client.share };

// The server answers with a ciphertext and a public key.
const server = await makeX25519Share();
const { cipherText, sharedSecret } = ml_kem768.encapsulate(offer.kem);
const answer = { kem: cipherText, x25519: server.share };
const serverKey = await combine(
  [sharedSecret, await agree(server.privateKey, offer)],
  [offer, answer],
);

// The client arrives at the same key.
const decapsulated = ml_kem768.decapsulate(answer.kem, clientKem.secretKey);
clientKem.secretKey.fill(0);
const clientKey = await combine(
  [decapsulated, await agree(client.privateKey, answer)],
  [offer, answer],
);

const cipher = { name: 'AES-GCM', iv: crypto.getRandomValues(new Uint8Array(12)) };
const sealed = await subtle.encrypt(cipher, serverKey, Buffer.from('hello from the server'));
console.log(`The client sent ${offer.kem.length + offer.x25519.length} bytes.`);
console.log(`The server sent ${answer.kem.length + answer.x25519.length} bytes.`);
console.log(`The client read: ${Buffer.from(await subtle.decrypt(cipher, clientKey, sealed))}`);
