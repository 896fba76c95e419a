// Choosing the error of a call that has to fail, but names one of the platform's algorithms.
//
// An unknown algorithm or a bad parameter comes before any complaint about a key, and only the
// platform can judge those. So it is given the call, with a key that it has to refuse.

import { stateOf } from './crypto-key.ts';
import { failure } from './errors.ts';
import { CARRIER, callSubtle, platformHas } from './platform.ts';

/** Rejects with the platform's objection to the algorithm if it has one, or else with `error`. */
export async function refuse(
  error: unknown,
  method: string,
  parametersWith: (uselessKey: CryptoKey) => unknown[],
): Promise<never> {
  if (!platformHas(method)) throw error;
  const usages = [method === 'sign' ? 'verify' : 'sign'];
  const uselessKey = await callSubtle<CryptoKey>('generateKey', CARRIER, false, usages);
  try {
    await callSubtle(method, ...parametersWith(uselessKey));
  } catch (objection) {
    // Node 20's wrapKey calls it an InvalidAccessException.
    if (!(objection as Error).name.startsWith('InvalidAccess')) throw objection;
  }
  throw error;
}

export function misplacedKey(name: string): DOMException {
  return failure(
    'InvalidAccessError',
    `${name} is an Ed25519 or X25519 key; pass a key of the algorithm that the call names`,
  );
}

/** Leaves a call to the platform. No key of ours is of use as the parameter at `keyIndex`. */
export function passOn<Result>(
  method: string,
  parameters: unknown[],
  keyIndex: number,
): Promise<Result> {
  if (!stateOf(parameters[keyIndex])) return callSubtle(method, ...parameters);
  return refuse(misplacedKey('the key'), method, (uselessKey) =>
    parameters.map((parameter) => (stateOf(parameter) ? uselessKey : parameter)),
  );
}
