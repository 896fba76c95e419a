// Makes as many calls as its argument says, and reports resident memory after each tenth.
import { setImmediate } from 'node:timers/promises';
import { ed25519, x25519 } from 'fast25519';
import { range } from '../../support/lists.js';

const { secretKey, publicKey } = ed25519.keygen();
const message = new Uint8Array(64);
const signature = ed25519.sign(message, secretKey);
const claims = Array(2).fill({ signature, message, publicKey });
const pairs = [{ secretKey, publicKey }];
const verifyingKey = ed25519.preparePublicKey(publicKey);

const CALLS = [
  () => x25519.keygen(),
  () => x25519.getSharedSecret(secretKey, publicKey),
  () => x25519.getSharedSecretBatchAsync(pairs),
  () => ed25519.sign(message, secretKey),
  () => ed25519.signAsync(message, secretKey),
  () => ed25519.signAsync(message, message).catch(() => {}),
  () => ed25519.prepareSecretKey(secretKey).sign(message),
  () => ed25519.verifyEach(claims),
  () => ed25519.verifyBatchAsync(claims),
  () => verifyingKey.verify(signature, message),
];

const resident = [];
for (const _ of range(10)) {
  for (let calls = 0; calls < Number(process.argv[2]) / 10; calls += CALLS.length) {
    await Promise.all(CALLS.map((call) => call()));
    if (calls % 1000 === 0) ed25519.preparePublicKey(publicKey);
  }
  globalThis.gc();
  await setImmediate();
  resident.push(process.memoryUsage.rss());
}
console.log(JSON.stringify(resident));
