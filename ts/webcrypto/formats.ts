import { failure } from './errors.ts';
import { toChoice } from './webidl.ts';

/** The last four come with the post-quantum algorithms. Of them, ours have only 'raw-public'. */
const FORMATS = [
  'raw',
  'spki',
  'pkcs8',
  'jwk',
  'raw-public',
  'raw-private',
  'raw-seed',
  'raw-secret',
] as const;

export type Format = (typeof FORMATS)[number];

export function toFormat(value: unknown): Format {
  return toChoice(value, 'format', FORMATS);
}

/** The half of a key pair that a binary format holds. */
export function halfIn(format: Exclude<Format, 'jwk'>): 'public' | 'private' {
  if (format === 'pkcs8') return 'private';
  if (format === 'raw' || format === 'raw-public' || format === 'spki') return 'public';
  throw failure(
    'NotSupportedError',
    `Ed25519 and X25519 keys have no '${format}' format; use 'raw', 'spki', 'pkcs8' or 'jwk'`,
  );
}
