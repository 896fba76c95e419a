// A synchronous SHA-512 that is not the library's: OpenSSL's in Node, libsodium's in a browser.
import { concat } from '../bytes.js';

const nodeCrypto = globalThis.process?.getBuiltinModule?.('node:crypto');
const hash = nodeCrypto
  ? (data) => new Uint8Array(nodeCrypto.createHash('sha512').update(data).digest())
  : (await import('../sodium.js')).sodium.crypto_hash_sha512;

export function sha512(...parts) {
  return hash(concat(...parts));
}
