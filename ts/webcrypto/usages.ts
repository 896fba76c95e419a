import { failure, listOf } from './errors.ts';
import { toChoice, toSequence } from './webidl.ts';

/** In the order in which a key lists them. The last four belong to key encapsulation. */
export const USAGES = [
  'encrypt',
  'decrypt',
  'sign',
  'verify',
  'deriveKey',
  'deriveBits',
  'wrapKey',
  'unwrapKey',
  'encapsulateKey',
  'encapsulateBits',
  'decapsulateKey',
  'decapsulateBits',
] as const;

export type Usage = (typeof USAGES)[number];

/** Sorted, and without repeats. */
export function toUsages(value: unknown): Usage[] {
  const given = toSequence(value, 'keyUsages').map((item) => toChoice(item, 'a key usage', USAGES));
  return USAGES.filter((usage) => given.includes(usage));
}

/** `what` has its article: 'an X25519 public key'. */
export function checkUsages(usages: Usage[], allowed: readonly Usage[], what: string): void {
  const refused = usages.filter((usage) => !allowed.includes(usage));
  if (refused.length === 0) return;
  const wayOut = allowed.length > 0 ? `choose from ${listOf(allowed)}` : 'pass an empty array';
  throw failure('SyntaxError', `keyUsages of ${what} cannot include ${listOf(refused)}; ${wayOut}`);
}
