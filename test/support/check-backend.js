// Setup file: no test runs on another back end than its project names.
import { backend } from 'fast25519';
import { beforeAll, expect, inject } from 'vitest';

beforeAll(() => {
  expect(backend().name).toBe(inject('backend'));
});
