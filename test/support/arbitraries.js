import fc from 'fast-check';

export const PROPERTY_RUNS = { seed: 25519, numRuns: 80 };

export function bytes(minLength, maxLength) {
  return fc.uint8Array({ minLength, maxLength, size: 'max' });
}

export const KEY = bytes(32, 32);
export const MESSAGE = bytes(0, 600);
