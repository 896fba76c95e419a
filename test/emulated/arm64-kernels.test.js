// test/kernels, on the host, with its probes of both Arm64 back ends under qemu.
import { expect, test } from 'vitest';
import { ARM_CORES, compilerFor, emulator, run } from './tools.js';

test('both back ends pass the kernel tests', async () => {
  const env = {
    ...process.env,
    FAST25519_PROBE_CC: compilerFor('arm64'),
    FAST25519_PROBE_RUNNER: emulator('arm64', ARM_CORES.v1).join(' '),
  };
  const command = [
    'npm',
    'run',
    '--silent',
    'test:kernels',
    '--',
    '-t',
    'arm64',
    '--reporter=json',
  ];
  // A failing run still prints its report, which says more than the exit status.
  const report = await run(command, { env }).catch((error) => {
    if (!error.stdout) throw error;
    return error.stdout;
  });
  const { success, testResults } = JSON.parse(report);
  const results = testResults.flatMap(({ assertionResults }) => assertionResults);
  const named = (status) => results.filter((x) => x.status === status).map((x) => x.fullName);
  expect(named('failed')).toEqual([]);
  expect(success).toBe(true);
  for (const name of ['arm64-wide', 'arm64-narrow']) {
    expect(named('passed')).toContainEqual(expect.stringContaining(name));
  }
});
