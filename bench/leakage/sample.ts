import { randomBytes } from 'node:crypto';

const SECRET_LENGTH = 32;
const WARM_UP_CALLS = 2000;

export type SecretCall = (secret: Uint8Array) => unknown;

/**
 * Nanoseconds for calls with the fixed secret and with random ones, in a random order. All inputs
 * are laid out beforehand, so that both classes do the same work between the calls too.
 */
export function sampleTimes(
  call: SecretCall,
  fixedByte: number,
  count: number,
): { fixed: number[]; random: number[] } {
  const total = WARM_UP_CALLS + count;
  const classes = randomBytes(total).map((byte) => byte & 1);
  const secrets = randomBytes(total * SECRET_LENGTH);
  for (const [i, isFixed] of classes.entries()) {
    if (isFixed) secrets.fill(fixedByte, i * SECRET_LENGTH, (i + 1) * SECRET_LENGTH);
  }

  const secret = new Uint8Array(SECRET_LENGTH);
  const times = new Float64Array(total);
  for (let i = 0; i < total; i++) {
    secrets.copy(secret, 0, i * SECRET_LENGTH, (i + 1) * SECRET_LENGTH);
    const start = process.hrtime.bigint();
    call(secret);
    times[i] = Number(process.hrtime.bigint() - start);
  }
  const timesOf = (wanted: number): number[] =>
    [...times].filter((_, i) => i >= WARM_UP_CALLS && classes[i] === wanted);
  return { fixed: timesOf(1), random: timesOf(0) };
}
