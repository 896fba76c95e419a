import { backend } from 'fast25519';
import { expect, inject, test } from 'vitest';

const NAMES = [
  'x86_64-avx2',
  'x86_64-adx',
  'x86_64-baseline',
  'arm64-wide',
  'arm64-narrow',
  'portable',
  'wasm',
];

test('backend() names the one in use among those available', () => {
  const { name, available } = backend();
  expect(name).toBe(inject('backend'));
  expect(available).toEqual(expect.arrayContaining([name, 'wasm']));
  expect(NAMES).toEqual(expect.arrayContaining(available));
  expect(new Set(available).size).toBe(available.length);
});

test('changing what backend() returned changes no later answer', () => {
  const before = structuredClone(backend());
  Reflect.set(backend(), 'name', 'changed');
  Reflect.set(backend().available, 0, 'changed');
  expect(backend()).toEqual(before);
});
