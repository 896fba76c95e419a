// Integers modulo p = 2^255 - 19, and the order of the base point.

export const P = 2n ** 255n - 19n;
export const L = 2n ** 252n + 27742317777372353535851937790883648493n;

export function mod(value, modulus = P) {
  const remainder = value % modulus;
  return remainder < 0n ? remainder + modulus : remainder;
}

export function power(base, exponent) {
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    result = (result * result) % P;
    if (bit === '1') result = (result * base) % P;
  }
  return mod(result);
}

/** The inverse of zero is zero. */
export function invert(value) {
  return power(value, P - 2n);
}

const SQRT_MINUS_ONE = power(2n, (P - 1n) / 4n);

/** One of the square roots, or null if there is none. */
export function squareRoot(value) {
  const candidate = power(value, (P + 3n) / 8n);
  const roots = [candidate, mod(candidate * SQRT_MINUS_ONE)];
  return roots.find((root) => mod(root * root - value) === 0n) ?? null;
}
