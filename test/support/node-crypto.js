// node:crypto's X25519 and Ed25519, on raw keys.
import crypto from 'node:crypto';
import { concat, fromHex } from './bytes.js';

const ALGORITHM = { x25519: '300506032b656e', ed25519: '300506032b6570' };

function privateKeyObject(type, secretKey) {
  const key = concat(fromHex(`302e020100${ALGORITHM[type]}04220420`), secretKey);
  return crypto.createPrivateKey({ key, format: 'der', type: 'pkcs8' });
}

function publicKeyObject(type, publicKey) {
  const key = concat(fromHex(`302a${ALGORITHM[type]}032100`), publicKey);
  return crypto.createPublicKey({ key, format: 'der', type: 'spki' });
}

export function getPublicKey(type, secretKey) {
  const key = crypto.createPublicKey(privateKeyObject(type, secretKey));
  return new Uint8Array(key.export({ format: 'der', type: 'spki' }).subarray(-32));
}

export function getSharedSecret(secretKey, peerPublicKey) {
  const privateKey = privateKeyObject('x25519', secretKey);
  const publicKey = publicKeyObject('x25519', peerPublicKey);
  return new Uint8Array(crypto.diffieHellman({ privateKey, publicKey }));
}

export function sign(message, secretKey) {
  return new Uint8Array(crypto.sign(null, message, privateKeyObject('ed25519', secretKey)));
}
