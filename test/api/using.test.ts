// In TypeScript, which lowers `using` for runtimes that lack it.
import { ed25519 } from 'fast25519';
import { expect, test } from 'vitest';

test('a SigningKey is destroyed at the end of its `using` block', () => {
  const { secretKey } = ed25519.keygen(new Uint8Array(32));
  const message = new Uint8Array(3);
  const key = ed25519.prepareSecretKey(secretKey);
  {
    using scoped = key;
    expect(scoped.sign(message)).toEqual(ed25519.sign(message, secretKey));
  }
  expect(() => key.sign(message)).toThrow(expect.objectContaining({ code: 'ERR_KEY_DESTROYED' }));
});
