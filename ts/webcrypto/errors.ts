/** The names of the `DOMException`s that the specification gives to failures. */
type FailureName =
  'DataError' | 'InvalidAccessError' | 'NotSupportedError' | 'OperationError' | 'SyntaxError';

/** The message must quote no argument's value, as any of them may be a misplaced secret. */
export function failure(name: FailureName, message: string): DOMException {
  return new DOMException(message, name);
}

export function listOf(words: readonly string[]): string {
  return words.map((word) => `'${word}'`).join(', ');
}
