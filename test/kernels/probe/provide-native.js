// Global setup: builds a probe for each back end that the CPU runs. For another CPU, set for example
//   FAST25519_PROBE_CC=aarch64-linux-gnu-gcc
//   FAST25519_PROBE_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu neoverse-n1'
import { availableParallelism } from 'node:os';
import { coreSources } from '../../../scripts/native-sources.js';
import { range } from '../../support/lists.js';
import { cachingCompiler, PROBE_FOLDER, routinesFor } from './cached-build.js';
import { pipeTransport, runCalls } from './calls.js';

// The limbs that WASM and 32-bit hosts get.
const NARROW = { name: 'portable-narrow', backend: 'portable', flags: ['-DF25519_NARROW_LIMBS'] };

const wordsOf = (text) => text.split(/\s+/).filter(Boolean);

async function mapInParallel(items, work) {
  const results = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [i, item] of queue) results[i] = await work(item);
  };
  await Promise.all(range(availableParallelism()).map(worker));
  return results;
}

function backendsOf(command) {
  const calls = range(8).map((index) => ['name_backend', new Uint8Array(32), index]);
  return runCalls(pipeTransport(command), calls)
    .map(({ output }) => String.fromCharCode(...output.filter(Boolean)))
    .filter(Boolean);
}

export default async function provideNativeProbes(project) {
  const { FAST25519_PROBE_CC, FAST25519_PROBE_RUNNER = '', CC } = process.env;
  const { run, build } = await cachingCompiler(wordsOf(FAST25519_PROBE_CC || CC || 'cc'));
  const [machine] = (await run('-dumpmachine')).split('-');
  const arch = { x86_64: 'x64', aarch64: 'arm64' }[machine] ?? machine;
  const sources = [...coreSources(arch), `${PROBE_FOLDER}/pipe.c`];
  const objects = await mapInParallel(sources, (source) => build('.o', ['-c', source]));

  async function link({ name, backend = name, flags = [] }) {
    const { replaced, args } = routinesFor(backend);
    const routines = await build('.o', ['-c', ...flags, ...args], [replaced]);
    const program = await build('', objects.with(sources.indexOf(replaced), routines));
    return { name, command: [...wordsOf(FAST25519_PROBE_RUNNER), program] };
  }

  const [portable, narrow] = await mapInParallel([{ name: 'portable' }, NARROW], link);
  const others = backendsOf(portable.command).filter((name) => name !== 'portable');
  const probes = await mapInParallel(others, (name) => link({ name }));
  project.provide('probes', [...probes, portable, narrow]);
}
