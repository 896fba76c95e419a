import { NODE_OPTIONS } from '../../support/node-options.ts';

/** One worker, so that files share builds and traces. tools.js keeps every core busy. */
export const CHECK_OPTIONS = {
  ...NODE_OPTIONS,
  fileParallelism: false,
  sequence: { concurrent: true },
  // The names of the tests say what ran on the CPU, and what under qemu.
  reporters: ['verbose'],
  testTimeout: 1_200_000,
};
