// No argument to the addon's own exports may crash the process.
import { expect, test } from 'vitest';
import { runScript } from '../support/run-script.js';

const [TYPE, VALUE, LENGTH] = [
  'ERR_INVALID_ARG_TYPE',
  'ERR_INVALID_ARG_VALUE',
  'ERR_INVALID_LENGTH',
];

test('each wrong argument gets its error', () => {
  expect(runScript(new URL('scenarios/wrong-arguments.js', import.meta.url))).toEqual({
    'good arguments': ['returned'],
    'no arguments': [TYPE],
    'surplus arguments': [VALUE, 'returned'],
    'wrong types': [TYPE],
    'frames and tables of the wrong size': [LENGTH],
    'other sizes': [VALUE, LENGTH, 'returned'],
    'misaligned tables': [VALUE],
    'fields out of range': [VALUE],
    'records that do not fit': [VALUE],
    'unknown names': ['ERR_BACKEND_UNAVAILABLE'],
  });
});

test('noise, overlaps and a second writer lead no back end out of the frame', () => {
  expect(runScript(new URL('scenarios/wild-contents.js', import.meta.url))).toEqual({
    outcomes: [VALUE, 'returned'],
    marginsIntact: true,
  });
});
