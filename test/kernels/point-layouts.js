// Points as native/tables/tables.h lays them out.
import { concat, fromInteger } from '../support/bytes.js';
import { D, toAffine } from '../support/model/edwards.js';
import { mod, P } from '../support/model/field.js';

const HALF = (P + 1n) / 2n;

const pack = (...numbers) => concat(...numbers.map((number) => fromInteger(mod(number))));

export function affineBytes(point) {
  const { x, y } = toAffine(point);
  return pack(x, y);
}

export function entryBytes(point) {
  const { x, y } = toAffine(point);
  return pack((y + x) * HALF, (y - x) * HALF, D * x * y);
}
