// The platform's own WebCrypto.

import { failure } from './errors.ts';

// Taken on import, so that a program can then put this provider in the global's place.
const platformCrypto: Partial<Crypto> | undefined = globalThis.crypto;
const platformSubtle = platformCrypto?.subtle;

type Method = (...parameters: unknown[]) => unknown;

function methodOf(owner: object | undefined, name: string): Method | undefined {
  return (owner as Record<string, Method | undefined> | undefined)?.[name];
}

function call(owner: object | undefined, name: string, parameters: unknown[]): unknown {
  const method = methodOf(owner, name);
  if (method) return method.apply(owner, parameters);
  throw failure(
    'NotSupportedError',
    `this call needs the platform's own ${name}, which is missing here; ` +
      'in a browser, serve the page over HTTPS or from localhost',
  );
}

export function platformHas(method: string): boolean {
  return methodOf(platformSubtle, method) !== undefined;
}

export function callSubtle<Result>(method: string, ...parameters: unknown[]): Promise<Result> {
  return call(platformSubtle, method, parameters) as Promise<Result>;
}

export function callCrypto<Result>(method: string, ...parameters: unknown[]): Result {
  return call(platformCrypto, method, parameters) as Result;
}

/** A key of this algorithm can be any bytes, so it can carry ours into and out of the platform. */
export const CARRIER = { name: 'HMAC', hash: 'SHA-256' };
