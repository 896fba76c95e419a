// Reports the memory that a prepared public key takes while it is held, and after it is dropped.
import { setImmediate } from 'node:timers/promises';
import { ed25519 } from 'fast25519';
import { range } from '../../support/lists.js';
import { wasmBytes } from './wasm-memories.js';

const KEYS = 200;
const message = new Uint8Array(1);

async function bytesInUse() {
  for (const _ of range(3)) {
    globalThis.gc();
    await setImmediate();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers + wasmBytes();
}

async function usedKey() {
  const { secretKey, publicKey } = ed25519.keygen();
  const key = ed25519.preparePublicKey(publicKey);
  const signature = ed25519.sign(message, secretKey);
  const valid =
    key.verify(signature, message) && (await ed25519.verifyAsync(signature, message, key));
  if (!valid) throw new Error('A prepared key refused its signature.');
  return key;
}

await usedKey();
const before = await bytesInUse();
const keys = [];
for (const _ of range(KEYS)) keys.push(await usedKey());
const held = ((await bytesInUse()) - before) / keys.length;
keys.length = 0;
const dropped = ((await bytesInUse()) - before) / KEYS;
console.log(JSON.stringify({ held, dropped }));
