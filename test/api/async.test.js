import { ed25519, x25519 } from 'fast25519';
import { expect, test } from 'vitest';
import { detach } from '../support/byte-forms.js';
import { exchangeSamples, signatureEdgeCases, signatureSamples } from '../support/expectations.js';
import { range } from '../support/lists.js';

const claims = signatureSamples.ed25519;
const copies = (items, count) => range(count).map((i) => structuredClone(items[i % items.length]));

function destroyInputs(items) {
  for (const item of items.splice(0)) {
    for (const bytes of Object.values(item).filter(ArrayBuffer.isView)) detach(bytes.fill(0));
  }
}

test('a large batch of signatures is copied at once', async () => {
  const items = copies(claims, 1100);
  const pending = [ed25519.verifyBatchAsync(items), ed25519.verifyEachAsync(items)];
  destroyInputs(items);
  expect(await Promise.all(pending)).toEqual([true, Array(1100).fill(true)]);
});

test('a large batch of exchanges is copied at once', async () => {
  const items = copies(exchangeSamples, 1100);
  const expected = items.map(({ shared }) => shared.join());
  const pending = x25519.getSharedSecretBatchAsync(items);
  destroyInputs(items);
  expect((await pending).map((shared) => shared.join())).toEqual(expected);
});

test('a long message is copied at once', async () => {
  const [{ secretKey, publicKey }] = claims;
  const message = new Uint8Array(2_000_000).fill(7);
  const signature = ed25519.sign(message, secretKey);
  const pending = [
    ed25519.signAsync(message, secretKey),
    ed25519.verifyAsync(signature, message, publicKey),
    ed25519.verifyEachAsync([{ signature, message, publicKey }]),
  ];
  detach(message.fill(0));
  expect(await Promise.all(pending)).toEqual([signature, true, [true]]);
});

test('options are read at once', async () => {
  const item = signatureEdgeCases.find(({ strict, zip215 }) => zip215 && !strict);
  const options = { zip215: true };
  const pending = [
    ed25519.verifyAsync(item.signature, item.message, item.publicKey, options),
    ed25519.verifyBatchAsync(Array(300).fill(item), options),
  ];
  options.zip215 = false;
  expect(await Promise.all(pending)).toEqual([true, true]);
});

test('overlapping calls, with synchronous ones between them, keep their own results', async () => {
  const pending = claims.slice(0, 40).map((item, i) => {
    const forged = { ...item, signature: claims[i + 1].signature };
    const results = Promise.all([
      ed25519.signAsync(item.message, item.secretKey),
      ed25519.verifyEachAsync([item, item, item].with(i % 3, forged)),
      x25519.getSharedSecretBatchAsync([exchangeSamples[i]]),
    ]);
    expect(ed25519.verifyEach([forged, item])).toEqual([false, true]);
    return results;
  });
  (await Promise.all(pending)).forEach((results, i) => {
    const verdicts = range(3).map((k) => k !== i % 3);
    expect(results).toEqual([claims[i].signature, verdicts, [exchangeSamples[i].shared]]);
  });
});
