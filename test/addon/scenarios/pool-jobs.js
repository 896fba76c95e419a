// Counts the jobs that each async call gives to libuv's pool.
import { createHook } from 'node:async_hooks';
import { ed25519, x25519 } from 'fast25519';

const { secretKey, publicKey } = ed25519.keygen();
const message = new Uint8Array(100_000);
const signature = ed25519.sign(message, secretKey);
const item = { signature: ed25519.sign(publicKey, secretKey), message: publicKey, publicKey };

const CALLS = {
  signAsync: () => ed25519.signAsync(message, secretKey),
  verifyAsync: () => ed25519.verifyAsync(signature, message, publicKey),
  verifyBatchAsync: () => ed25519.verifyBatchAsync(Array(2000).fill(item)),
  verifyEachAsync: () => ed25519.verifyEachAsync(Array(2000).fill(item)),
  getSharedSecretBatchAsync: () =>
    x25519.getSharedSecretBatchAsync(Array(2000).fill({ secretKey, publicKey })),
};

const jobs = {};
for (const [name, call] of Object.entries(CALLS)) {
  jobs[name] = 0;
  const hook = createHook({
    init(_, type) {
      if (type === 'fast25519') jobs[name]++;
    },
  }).enable();
  await call();
  hook.disable();
}
console.log(JSON.stringify(jobs));
