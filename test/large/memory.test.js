import { expect, test } from 'vitest';
import { runScript } from '../support/run-script.js';
import { IS_SOAK } from './soak.js';

const MIB = 2 ** 20;
const MIXED_CALLS = IS_SOAK ? '10000000' : '200000';

test(`${MIXED_CALLS} mixed calls leave resident memory flat`, () => {
  const script = new URL('scenarios/mixed-calls.js', import.meta.url);
  const resident = runScript(script, { flags: ['--expose-gc'], args: [MIXED_CALLS] });
  // The heap grows to its working size at first.
  const settled = Math.max(...resident.slice(0, 4));
  expect(resident.at(-1) - settled, String(resident)).toBeLessThan(8 * MIB);
});

test('a batch of a million needs little memory beside its answer', () => {
  const { growth, ...result } = runScript(new URL('scenarios/million-items.js', import.meta.url));
  expect(result).toEqual({ count: 1_000_000, refused: [999_998] });
  expect(growth).toBeLessThan(96 * MIB);
});
