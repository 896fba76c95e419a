// X25519 as RFC 7748 defines it.
import { fromInteger, toInteger } from '../bytes.js';
import { invert, mod, P, squareRoot } from './field.js';

const A = 486662n;

export function clamp(bytes) {
  return ((toInteger(bytes) % 2n ** 254n) & ~7n) + 2n ** 254n;
}

export function isOnTwist(u) {
  return squareRoot(mod(u ** 3n + A * u * u + u)) === null;
}

function double([x, z]) {
  const [xx, zz, xz] = [(x * x) % P, (z * z) % P, (x * z) % P];
  return [(xx - zz) ** 2n % P, (4n * xz * (xx + A * xz + zz)) % P];
}

function addWithDifference([x1, z1], [x2, z2], u) {
  return [((x1 * x2 - z1 * z2) % P) ** 2n % P, (u * ((x1 * z2 - z1 * x2) % P) ** 2n) % P];
}

/** The u-coordinate of a multiple, on the curve or its twist; zero for the point at infinity. */
export function ladder(scalar, u) {
  let [low, high] = [
    [1n, 0n],
    [u, 1n],
  ];
  for (const bit of scalar.toString(2)) {
    const sum = addWithDifference(low, high, u);
    [low, high] = bit === '1' ? [sum, double(high)] : [double(low), sum];
  }
  return mod(low[0] * invert(low[1]));
}

/** Null stands for the all-zero result. */
export function sharedSecret(secretKey, publicKey) {
  const u = ladder(clamp(secretKey), mod(toInteger(publicKey) % 2n ** 255n));
  return u === 0n ? null : fromInteger(u);
}

export function publicKey(secretKey) {
  return sharedSecret(secretKey, fromInteger(9n));
}
