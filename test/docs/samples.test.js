import { describe, expect, test } from 'vitest';
import { PAGES, readPage } from './pages.js';
import { programsOf, runProgram } from './samples.js';

describe('a planted fault is caught', () => {
  const pageWith = (line) =>
    ["import { ed25519 } from 'fast25519';", line]
      .map((code) => `\`\`\`js\n${code}\n\`\`\`\n`)
      .join('\n');

  test.each([
    ['ed25519.generateKey();', /sample\.mjs:6\b.*generateKey is not a function/s],
    ['ed25519.verifyBatch([]); // false', /not what its comment says: true/],
    ['ed25519.verifyEach([]); // [true]: one verdict', /not what its comment says: \[\]/],
    ["console.log('ssh-rsa AAAA'); // ssh-ed25519 …", /not what its comment says: ssh-rsa/],
  ])('%s', (line, failure) => {
    expect(() => programsOf(pageWith(line)).forEach(runProgram)).toThrow(failure);
  });
});

test('the README has a sample', () => {
  expect(programsOf(readPage('README.md'))).not.toEqual([]);
});

for (const page of PAGES) {
  for (const program of programsOf(readPage(page))) {
    test(`the sample at ${page}:${program.line} runs, with the results that it states`, () => {
      runProgram(program);
    });
  }
}
