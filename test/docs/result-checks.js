// What samples.js puts in place of a statement whose comment states its result.
import assert from 'node:assert/strict';
import { format } from 'node:util';

const MESSAGE = 'the result is not what its comment says';

export function checkValue(stated, value) {
  assert.deepEqual(value, stated, `${MESSAGE}: ${format(value)}`);
}

export function checkPrinted(stated, ...values) {
  const parts = stated.split('…').map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const printed = format(...values);
  assert.match(printed, new RegExp(`^${parts.join('.*')}$`, 's'), `${MESSAGE}: ${printed}`);
}
