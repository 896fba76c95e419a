import { expect } from 'vitest';

/** Expects a rejection of this class and name, whose message names the cause. Returns it. */
export async function expectFailure(promise, name, cause = /./) {
  const error = await promise.then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(name === 'TypeError' ? TypeError : DOMException);
  expect(error.name, error.message).toBe(name);
  expect(error.message).toMatch(cause);
  return error;
}
