// Imports one secret twice, drops one of the keys, and counts the arrays that still hold it.
import { setImmediate } from 'node:timers/promises';
import { crypto } from 'fast25519/webcrypto';
import { toHex } from '../../support/bytes.js';
import { importPrivate, SIGNER } from '../support/keys.js';

const MAX_COLLECTIONS = 100;
const { subtle } = crypto;

// Catches the arrays that the library makes, to look into them later.
const arrays = [];
globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(target, parameters) {
    const array = new target(...parameters);
    const [source] = parameters;
    if (!(source instanceof ArrayBuffer) || source.byteLength === 32) arrays.push(array);
    return array;
  },
});
const countCopies = () =>
  arrays.filter((array) => Buffer.from(array).includes(SIGNER.secretKey)).length;

const keys = [await importPrivate(subtle, SIGNER), await importPrivate(subtle, SIGNER)];
const copiesBefore = countCopies();
keys.pop();
for (let i = 0; i < MAX_COLLECTIONS && countCopies() === copiesBefore; i++) {
  globalThis.gc();
  await setImmediate();
}
const copiesAfter = countCopies();
const signature = toHex(new Uint8Array(await subtle.sign('Ed25519', keys[0], new Uint8Array(0))));
console.log(JSON.stringify({ copiesBefore, copiesAfter, signature }));
