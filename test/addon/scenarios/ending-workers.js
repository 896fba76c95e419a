// Loads the library in many workers at once, and ends each while it is in the middle of work.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { backend, ed25519, x25519 } from 'fast25519';
import { toHex } from '../../support/bytes.js';
import { range } from '../../support/lists.js';

const secretKey = new Uint8Array(32).fill(7);
const message = new Uint8Array(10);
const long = new Uint8Array(1_000_000);

function startAsyncWork() {
  const key = ed25519.prepareSecretKey(secretKey);
  const item = { signature: key.sign(message), message, publicKey: key.publicKey };
  const prepared = { ...item, publicKey: ed25519.preparePublicKey(key.publicKey) };
  const pending = [
    ed25519.signAsync(long, key),
    ed25519.verifyEachAsync([...Array(300).fill(item), prepared]),
    x25519.getSharedSecretBatchAsync(Array(300).fill({ secretKey, publicKey: key.publicKey })),
  ];
  key.destroy();
  return Promise.all(pending);
}

const WORK = {
  synchronous(ready) {
    ready();
    for (;;) ed25519.sign(long, secretKey);
  },
  async asynchronous(ready) {
    const first = startAsyncWork();
    ready();
    for (await first; ; ) await startAsyncWork();
  },
  exiting(ready) {
    startAsyncWork();
    ready();
    process.exit();
  },
};

const report = () => `${backend().name} ${toHex(ed25519.sign(message, secretKey))}`;

async function runAndEnd(kind) {
  const worker = new Worker(new URL(import.meta.url), { workerData: kind });
  const exit = once(worker, 'exit');
  const [answer] = await once(worker, 'message');
  if (kind !== 'exiting') worker.terminate();
  await exit;
  return answer;
}

if (isMainThread) {
  // The main thread loads the addon only later, so that the first wave's end may unload it.
  const wave = () => Promise.all(range(3).flatMap(() => Object.keys(WORK).map(runAndEnd)));
  const first = await wave();
  const [second, [, verdicts]] = await Promise.all([wave(), startAsyncWork()]);
  const answers = [...first, ...second];
  console.log(JSON.stringify({ answers, own: report(), ownVerdicts: [...new Set(verdicts)] }));
  // The process, too, ends with work under way.
  startAsyncWork();
  process.stdout.write('', () => process.exit());
} else {
  const answer = report();
  WORK[workerData](() => parentPort.postMessage(answer));
}
