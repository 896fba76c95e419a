import { expect } from 'vitest';

const CLASSES = {
  ERR_INVALID_ARG_TYPE: TypeError,
  ERR_INVALID_ARG_VALUE: TypeError,
  ERR_INVALID_LENGTH: RangeError,
};

function checked(error, code, label) {
  expect(error?.code, label).toBe(code);
  expect(error, label).toBeInstanceOf(CLASSES[code] ?? Error);
  return error;
}

/** Returns the error. */
export function expectThrow(action, code, label) {
  let error;
  try {
    action();
  } catch (thrown) {
    error = thrown;
  }
  return checked(error, code, label);
}

/** Returns the error. A synchronous throw fails the test. */
export async function expectRejection(action, code, label) {
  const error = await action().then(
    () => undefined,
    (reason) => reason,
  );
  return checked(error, code, label);
}
