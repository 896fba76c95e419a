import { expect } from 'vitest';
import { toHex } from '../../support/bytes.js';

/** For each list of inputs, the routine must write the expected bytes and return zero. */
export function expectOutputs(probe, routine, inputs, expected) {
  const calls = inputs.map((each, i) => [routine, expected[i].slice().fill(0xee), ...each]);
  const show = (operand) => (typeof operand === 'number' ? operand : toHex(operand));
  const wrong = probe
    .run(calls)
    .map(({ result, output }, i) => ({
      result,
      output: toHex(output),
      wanted: toHex(expected[i]),
      i,
    }))
    .filter(({ result, output, wanted }) => result !== 0n || output !== wanted)
    .map((failure) => ({ ...failure, inputs: inputs[failure.i].map(show) }));
  expect(calls.length).toBeGreaterThan(0);
  expect(wrong.slice(0, 2), `${wrong.length} of ${calls.length} are wrong`).toEqual([]);
}
