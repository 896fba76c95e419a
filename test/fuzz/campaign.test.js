import { expect, test } from 'vitest';
import { fuzz } from './campaign.js';
import { TARGETS } from './targets.js';

const settings = { seed: 'unit tests', runs: 300 };

test.each(Object.entries(TARGETS))(
  '%s takes its seeds, and survives their mutants',
  (_, target) => {
    for (const seed of target.seeds) expect(() => target.run(seed)).not.toThrow();
    expect(fuzz(target, settings)).not.toEqual({});
  },
);

test('a planted crash is caught', () => {
  const target = { seeds: [new Uint8Array(8)], run: (bytes) => bytes[7].toString() };
  expect(() => fuzz(target, settings)).toThrow(/The input, in hex/);
});
