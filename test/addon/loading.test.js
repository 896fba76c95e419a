import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { FIRST_SIGNATURE, firstUse } from './package-copy.js';

const SIGNS = { signature: FIRST_SIGNATURE, asyncSignature: FIRST_SIGNATURE };
const UNAVAILABLE = { code: 'ERR_BACKEND_UNAVAILABLE' };
const EXPORTS = ['backend', 'ed25519', 'ed25519ctx', 'ed25519ph', 'x25519'];

describe.for(['import', 'require'])('by %s', (format) => {
  test('Node gets the first available back end of the addon', () => {
    const { backend, exports, ...results } = firstUse({ format });
    expect(backend.reason).toBeUndefined();
    expect(backend.available.slice(-2)).toEqual(['portable', 'wasm']);
    expect(backend.name).toBe(backend.available[0]);
    expect(exports).toEqual(expect.arrayContaining(EXPORTS));
    expect(results).toEqual(SIGNS);
  });

  test('the browser condition gets WASM alone', () => {
    const report = firstUse({ format, flags: ['--conditions=browser'] });
    expect(report).toMatchObject({ ...SIGNS, backend: { name: 'wasm', available: ['wasm'] } });
    expect(report.exports).toEqual(expect.arrayContaining(EXPORTS));
  });
});

test('require needs no support for requiring ESM', () => {
  const flags = ['--no-experimental-require-module'];
  expect(firstUse({ format: 'require', flags })).toMatchObject(SIGNS);
});

test('an empty FAST25519_BACKEND forces nothing', () => {
  expect(firstUse({ backend: '' })).toEqual(firstUse());
});

test('forcing WASM is given as the reason', () => {
  const { backend } = firstUse({ backend: 'wasm' });
  expect(backend).toMatchObject({
    name: 'wasm',
    reason: expect.stringContaining('FAST25519_BACKEND'),
  });
});

const otherArchitecture = process.arch === 'arm64' ? 'x86_64-adx' : 'arm64-wide';

test.for([otherArchitecture, 'Portable', 'port', 'constructor', 'portable'.repeat(20)])(
  'forcing %s loads, but fails every call',
  (backend) => {
    const report = firstUse({ backend });
    expect(report).toMatchObject({ signature: UNAVAILABLE, asyncSignature: UNAVAILABLE });
    expect(report.signature.message).toMatch(/FAST25519_BACKEND.*wasm/s);
  },
);

test('a runtime without WebAssembly runs on the addon, and cannot be forced onto WASM', () => {
  const flags = ['--import=data:text/javascript,delete globalThis.WebAssembly'];
  expect(firstUse({ flags })).toMatchObject(SIGNS);
  expect(firstUse({ flags, backend: 'wasm' })).toMatchObject({ signature: UNAVAILABLE });
});

test('the bundle for browsers takes at most 40 kB, minified and gzipped', () => {
  const bundle = readFileSync(new URL('../../dist/browser/index.js', import.meta.url));
  const { code } = transformSync(bundle, { minify: true, format: 'esm' });
  expect(gzipSync(code, { level: 9 }).length).toBeLessThanOrEqual(40_000);
});
