// The probes that the global setup built.
import { inject } from 'vitest';
import { fromHex } from '../../support/bytes.js';
import { pipeTransport, runCalls, wasmTransport } from './calls.js';

export const PROBES = inject('probes').map(({ name, command, module }) => {
  const transport = command ? pipeTransport(command) : wasmTransport(fromHex(module));
  return { name, run: (calls) => runCalls(transport, calls) };
});
