import { describe, test } from 'vitest';
import { concat } from '../support/bytes.js';
import { exchangeEdgeCases } from '../support/cases/exchanges.js';
import { exchangeSamples } from '../support/cases/samples.js';
import { slices } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { expectOutputs } from './probe/expect-outputs.js';
import { PROBES } from './probe/probes.js';

const CASES = seededRandom('ladder')
  .shuffled([...exchangeEdgeCases(), ...exchangeSamples(24)])
  .map((item) => ({ ...item, shared: item.shared ?? new Uint8Array(32) }));

describe.for(PROBES)('$name', (probe) => {
  test('x25519', () => {
    const inputs = CASES.map(({ secretKey, publicKey }) => [secretKey, publicKey]);
    const expected = CASES.map(({ shared }) => shared);
    expectOutputs(probe, 'x25519', inputs, expected);
  });

  // Where a back end has x25519_lanes, these sizes put each case in more than one lane.
  test.for([4, 7, 64])('x25519_batch of %i, with zeros among the results', (size) => {
    const batches = slices(CASES, size);
    const inputs = batches.map((batch) => [
      concat(...batch.flatMap(({ secretKey, publicKey }) => [secretKey, publicKey])),
      batch.length,
    ]);
    const expected = batches.map((batch) => concat(...batch.map(({ shared }) => shared)));
    expectOutputs(probe, 'x25519_batch', inputs, expected);
  });
});
