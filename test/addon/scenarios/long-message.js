// Signs and verifies 256 MiB, and reports how large the WASM memory then is. It cannot shrink.
import { ed25519 } from 'fast25519';
import { toHex } from '../../support/bytes.js';
import * as openssl from '../../support/node-crypto.js';
import { wasmBytes } from './wasm-memories.js';

const { secretKey, publicKey } = ed25519.keygen(new Uint8Array(32).fill(1));
const message = Buffer.alloc(256 * 2 ** 20, 'a period of 21 bytes.');
const signature = ed25519.sign(message, secretKey);
console.log(
  JSON.stringify({
    signature: toHex(signature),
    expected: toHex(openssl.sign(message, secretKey)),
    verified: ed25519.verify(signature, message, publicKey),
    memory: wasmBytes(),
  }),
);
