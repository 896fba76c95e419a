// Fixed keys in every format, encoded without the code under test.
import { concat, fromHex } from '../../support/bytes.js';

export function base64Url(bytes) {
  const text = btoa(String.fromCharCode(...bytes));
  return text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

const LAST_ARC = { Ed25519: '70', X25519: '6e' };

export function pkcs8Of(name, secretKey) {
  return concat(fromHex(`302e020100300506032b65${LAST_ARC[name]}04220420`), secretKey);
}

function sample(name, secretHex, publicHex, usages) {
  const [secretKey, raw] = [fromHex(secretHex), fromHex(publicHex)];
  const publicJwk = { kty: 'OKP', crv: name, x: base64Url(raw) };
  return {
    name,
    secretKey,
    raw,
    spki: concat(fromHex(`302a300506032b65${LAST_ARC[name]}032100`), raw),
    pkcs8: pkcs8Of(name, secretKey),
    publicJwk,
    privateJwk: { ...publicJwk, d: base64Url(secretKey) },
    ...usages,
  };
}

/** RFC 8032, section 7.1, test 1: the signature is of the empty message. */
export const SIGNER = sample(
  'Ed25519',
  '9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60',
  'd75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a',
  { privateUsages: ['sign'], publicUsages: ['verify'] },
);
export const SIGNATURE = fromHex(
  'e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155' +
    '5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b',
);

/** RFC 7748, section 6.1. */
const EXCHANGE_USAGES = { privateUsages: ['deriveKey', 'deriveBits'], publicUsages: [] };
export const ALICE = sample(
  'X25519',
  '77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a',
  '8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a',
  EXCHANGE_USAGES,
);
export const BOB = sample(
  'X25519',
  '5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb',
  'de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f',
  EXCHANGE_USAGES,
);
export const SHARED_SECRET = fromHex(
  '4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742',
);

export function importPrivate(subtle, key, extractable = true, usages = key.privateUsages) {
  return subtle.importKey('pkcs8', key.pkcs8, key.name, extractable, usages);
}

export function importPublic(subtle, key, extractable = true, usages = key.publicUsages) {
  return subtle.importKey('raw', key.raw, key.name, extractable, usages);
}

export const CIPHERS = [
  { name: 'AES-KW' },
  { name: 'AES-GCM', iv: new Uint8Array(12), additionalData: new Uint8Array(3), tagLength: 96 },
  { name: 'AES-CBC', iv: new Uint8Array(16) },
  { name: 'AES-CTR', counter: new Uint8Array(16), length: 64 },
];

export function importWrappingKey(subtle, name, usages = ['wrapKey', 'unwrapKey']) {
  return subtle.importKey('raw', new Uint8Array(32).fill(7), name, false, usages);
}
