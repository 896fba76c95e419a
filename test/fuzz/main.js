// npm run fuzz:parsers -- [targets] [--runs count] [--seed text]
import { parseArgs } from 'node:util';
import { runInNewContext } from 'node:vm';
import { positiveInteger, runCommand, select } from '../../bench/support/options.ts';
import { toHex } from '../support/bytes.js';
import { fuzz } from './campaign.js';
import { TARGETS } from './targets.js';

const HELP = `npm run fuzz:parsers -- [targets] [--runs count] [--seed text]

Gives each parser mutated inputs. Fails on a wrong answer, a hang, or an error that is not ours.
By default all targets get 20,000 runs, from a new seed.

Targets: ${Object.keys(TARGETS).join(', ')}`;

const BATCH_RUNS = 1000;
/** Only there to end a hang: a mutant may ask for the costliest KDF that the limits allow. */
const HANG_MILLISECONDS = 300_000;

/** Of Node's tools, only the vm module can interrupt a loop on this thread. */
function runBatch(target, seed, runs) {
  let last;
  const onInput = (input) => {
    last = input;
  };
  try {
    const batch = () => fuzz(target, { seed, runs, onInput });
    return runInNewContext('batch()', { batch }, { timeout: HANG_MILLISECONDS });
  } catch (error) {
    if (error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Error(`The parser hangs. The input, in hex: ${toHex(last)}`);
  }
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { runs: { type: 'string' }, seed: { type: 'string' }, help: { type: 'boolean' } },
  });
  if (values.help) return console.log(HELP);
  const runs = positiveInteger('runs', values.runs) ?? 20_000;
  const seed = values.seed ?? String(Date.now());
  const names = select('target', positionals[0] && positionals, Object.keys(TARGETS), String);
  console.log(`Seed ${seed}`);
  for (const name of names) {
    const totals = {};
    for (let done = 0; done < runs; done += BATCH_RUNS) {
      const outcomes = runBatch(
        TARGETS[name],
        `${seed} ${done}`,
        Math.min(BATCH_RUNS, runs - done),
      );
      for (const [outcome, count] of Object.entries(outcomes)) {
        totals[outcome] = (totals[outcome] ?? 0) + count;
      }
    }
    const summary = Object.entries(totals)
      .sort()
      .map((pair) => pair.join(' '));
    console.log(`${name.padEnd(18)} ${summary.join(', ')}`);
  }
});
