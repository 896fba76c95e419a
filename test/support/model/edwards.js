// The curve -x^2 + y^2 = 1 + d x^2 y^2, in extended coordinates: (x/z, y/z), with t = xy/z.
// Coordinates may be negative.
import { fromInteger, toInteger } from '../bytes.js';
import { invert, L, mod, P, squareRoot } from './field.js';

export const D = mod(-121665n * invert(121666n));
export const IDENTITY = { x: 0n, y: 1n, z: 1n, t: 0n };
export const SIGN_BIT = 2n ** 255n;

/** Complete: right for every pair of points on the curve, equal ones included. */
export function add(p, q) {
  const xx = (p.x * q.x) % P;
  const yy = (p.y * q.y) % P;
  const zz = (p.z * q.z) % P;
  const dtt = (D * p.t * q.t) % P;
  return fromFractions((p.x * q.y + p.y * q.x) % P, zz + dtt, yy + xx, zz - dtt);
}

function fromFractions(xTop, xBottom, yTop, yBottom) {
  return {
    x: (xTop * yBottom) % P,
    y: (yTop * xBottom) % P,
    z: (xBottom * yBottom) % P,
    t: (xTop * yTop) % P,
  };
}

export function negate({ x, y, z, t }) {
  return { x: -x, y, z, t: -t };
}

export function equal(p, q) {
  return (p.x * q.z - q.x * p.z) % P === 0n && (p.y * q.z - q.y * p.z) % P === 0n;
}

/** The scalar is not reduced, so this is exact for points of any order. */
export function multiply(scalar, point) {
  let sum = IDENTITY;
  for (const bit of scalar.toString(2)) {
    sum = add(sum, sum);
    if (bit === '1') sum = add(sum, point);
  }
  return sum;
}

export function hasSmallOrder(point) {
  return equal(multiply(8n, point), IDENTITY);
}

export function toAffine(point) {
  const inverse = invert(point.z);
  return { x: mod(point.x * inverse), y: mod(point.y * inverse) };
}

export function encode(point) {
  const { x, y } = toAffine(point);
  return fromInteger(y + (x & 1n) * SIGN_BIT);
}

/** Takes every encoding that ZIP 215 does, and says whether it was the canonical one. */
export function decode(bytes) {
  const encoded = toInteger(bytes);
  const sign = encoded / SIGN_BIT;
  const y = mod(encoded % SIGN_BIT);
  const root = squareRoot(mod((y * y - 1n) * invert(mod(D * y * y + 1n))));
  if (root === null) return null;
  const x = (root & 1n) === sign ? root : mod(-root);
  return { x, y, z: 1n, t: mod(x * y), canonical: y + (x & 1n) * SIGN_BIT === encoded };
}

export const BASE = decode(fromInteger(mod(4n * invert(5n))));

const BASE_DOUBLINGS = [BASE];
while (BASE_DOUBLINGS.length < 253) {
  BASE_DOUBLINGS.push(add(BASE_DOUBLINGS.at(-1), BASE_DOUBLINGS.at(-1)));
}

export function multiplyBase(scalar) {
  const reduced = mod(scalar, L);
  return BASE_DOUBLINGS.filter((_, bit) => (reduced >> BigInt(bit)) & 1n).reduce(add, IDENTITY);
}

function findPointOfOrderEight() {
  for (let y = 2n; ; y++) {
    const point = decode(fromInteger(y));
    const torsion = point && multiply(L, point);
    if (torsion && !equal(multiply(4n, torsion), IDENTITY)) return torsion;
  }
}

const ORDER_EIGHT = findPointOfOrderEight();

/** The points of small order. They add as their indices do modulo 8. */
export const TORSION = Array.from({ length: 8 }, (_, i) => multiply(BigInt(i), ORDER_EIGHT));

/** The u-coordinate of the same point on Curve25519. */
export function toMontgomery({ y, z }) {
  return mod((z + y) * invert(mod(z - y)));
}
