// What holds for every argument that is bytes, in every call.
import { describe, expect, test } from 'vitest';
import { BYTE_FORMS, NOT_BYTES } from '../support/byte-forms.js';
import { concat, toHex } from '../support/bytes.js';
import { CALLS, secretKey } from '../support/calls.js';
import { expectRejection, expectThrow } from '../support/errors.js';

const OPTIONAL = ['seed', 'context'];
const secretStart = secretKey.subarray(0, 6);
const SECRET_SPELLINGS = [
  toHex(secretStart),
  toHex(secretStart).replace(/..(?=.)/g, '$& '),
  secretStart.join(','),
  secretStart.join(', '),
  String.fromCharCode(...secretStart),
  btoa(String.fromCharCode(...secretStart)),
];

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

function bytesIn(result) {
  if (ArrayBuffer.isView(result)) return [result];
  return typeof result === 'object' ? Object.values(result).flatMap(bytesIn) : [];
}

describe.for(CALLS)('$name', ({ run, args, lengths, isAsync }) => {
  async function expectError(name, value, code, label) {
    const expectFailure = isAsync ? expectRejection : expectThrow;
    const error = await expectFailure(() => run({ ...args, [name]: value }), code, label);
    const text = [error.stack, ...Object.values(error)].join('\n');
    expect(error.message, label).toContain(name);
    for (const spelling of SECRET_SPELLINGS) expect(text, label).not.toContain(spelling);
  }

  test('takes every kind of bytes, and leaves them unchanged', async () => {
    const expected = await run(args);
    expect(expected).toBeTruthy();
    for (const [kind, convert] of Object.entries(BYTE_FORMS)) {
      const converted = mapValues(args, convert);
      expect(await run(converted), kind).toEqual(expected);
      expect(mapValues(converted, toHex), kind).toEqual(mapValues(args, toHex));
    }
  });

  test.for(Object.keys(args))('coerces nothing into %s', async (name) => {
    for (const [kind, make] of Object.entries(NOT_BYTES)) {
      if (kind === 'undefined' && OPTIONAL.includes(name)) continue;
      await expectError(name, make(args[name]), 'ERR_INVALID_ARG_TYPE', kind);
    }
  });

  test.for(Object.keys(lengths))('refuses a %s of the wrong length', async (name) => {
    const padded = concat(args[name], new Uint8Array(300));
    for (const length of [0, 1, 31, 32, 33, 63, 64, 65, 96, 288]) {
      if (lengths[name].includes(length)) continue;
      await expectError(name, padded.slice(0, length), 'ERR_INVALID_LENGTH', `${length} bytes`);
    }
  });

  test('gives results that share no memory with anything', async () => {
    const inputs = mapValues(args, (bytes) => bytes.slice());
    const first = await run(inputs);
    const snapshot = structuredClone(first);
    const results = bytesIn([first, await run(inputs)]);
    const buffers = [...results, ...Object.values(inputs)].map(({ buffer }) => buffer);
    expect(new Set(buffers).size).toBe(buffers.length);
    for (const bytes of results) {
      expect(Object.getPrototypeOf(bytes)).toBe(Uint8Array.prototype);
      expect(bytes.buffer).toBeInstanceOf(ArrayBuffer);
      expect(bytes.buffer.byteLength).toBe(bytes.length);
      bytes.fill(0);
    }
    expect(await run(inputs)).toEqual(snapshot);
  });

  if (isAsync) {
    test('copies its inputs before it returns', async () => {
      const inputs = mapValues(args, (bytes) => bytes.slice());
      const pending = run(inputs);
      for (const bytes of Object.values(inputs)) bytes.fill(0);
      expect(await pending).toEqual(await run(args));
    });
  }
});
