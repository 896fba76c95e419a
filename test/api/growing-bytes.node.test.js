// Another thread may lengthen a view of growable shared memory after the library has checked it.
import { ed25519, ed25519ph } from 'fast25519';
import { expect, test } from 'vitest';
import { CALLS, secretKey } from '../support/calls.js';

const GROWN = 100_000;

/** Runs `call` on a copy of `bytes` that grows just before the library first copies anything. */
function whileGrowing(bytes, call) {
  const buffer = new SharedArrayBuffer(bytes.length, { maxByteLength: GROWN });
  const view = new Uint8Array(buffer);
  view.set(bytes);
  const { set } = Uint8Array.prototype;
  Uint8Array.prototype.set = function (source, offset) {
    if (source === view || source.buffer === buffer) buffer.grow(GROWN);
    set.call(this, source, offset);
  };
  try {
    return call(view);
  } finally {
    delete Uint8Array.prototype.set;
  }
}

test.for(CALLS)(
  '$name takes each argument at the length that it checked',
  async ({ run, args }) => {
    const expected = await run(args);
    for (const [name, bytes] of Object.entries(args)) {
      expect(await whileGrowing(bytes, (view) => run({ ...args, [name]: view })), name).toEqual(
        expected,
      );
    }
  },
);

test('so does signing a message of several chunks', () => {
  const message = new Uint8Array(70_000).fill(7);
  for (const { sign } of [ed25519, ed25519ph]) {
    expect(whileGrowing(message, (view) => sign(view, secretKey))).toEqual(
      sign(message, secretKey),
    );
  }
});
