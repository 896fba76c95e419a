// Certificates for tests: sound ones from the library, and odd ones that it would not issue.
import { ed25519 } from 'fast25519';
import { signCertificate } from 'fast25519/ssh';
import { base64, sshStrings, uint32, uint64 } from '../keys/support/encodings.js';
import { sshBlob, testKey } from '../keys/support/files.js';
import { concat } from '../support/bytes.js';

export const CA = testKey('authority');
export const CERTIFICATE_NAME = 'ssh-ed25519-cert-v01@openssh.com';
export const NOW = new Date('2030-01-01T00:00:00Z');
export const POLICY = { ca: CA, type: 'user', principal: 'alice', now: NOW };

export const secondsFromNow = (seconds) => new Date(NOW.getTime() + 1000 * seconds);

export function issue(key, terms = {}) {
  const defaults = { type: 'user', keyId: 'id', principals: ['alice'] };
  return signCertificate(key, CA, { ...defaults, validBefore: secondsFromNow(60), ...terms });
}

/** All that the signature covers. `principals` and the two lists are their encoded contents. */
export function certificateBody(key, fields = {}) {
  const { principals = sshStrings('alice'), criticalOptions = '', extensions = '' } = fields;
  return concat(
    sshStrings(CERTIFICATE_NAME, 'nonce', key.publicKey),
    uint64(1),
    uint32(1),
    sshStrings('id', principals),
    uint64(0),
    uint64(2n ** 64n - 1n),
    sshStrings(criticalOptions, extensions, '', sshBlob(CA)),
  );
}

export function signBody(body) {
  return concat(body, sshStrings(sshStrings('ssh-ed25519', ed25519.sign(body, CA.secretKey))));
}

export const certificateLine = (blob) => `${CERTIFICATE_NAME} ${base64(blob)}`;
