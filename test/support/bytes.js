// Conversions between bytes, hex and little-endian integers, without Node's Buffer.

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function toHex(bytes) {
  let hex = '';
  for (const byte of bytes) hex += HEX[byte];
  return hex;
}

export function fromHex(hex) {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++)
    bytes[i] = Number.parseInt(hex.slice(2 * i, 2 * i + 2), 16);
  return bytes;
}

export function toInteger(bytes) {
  return BigInt(`0x0${toHex(Uint8Array.from(bytes).reverse())}`);
}

export function fromInteger(value, length = 32) {
  if (value >> BigInt(8 * length) !== 0n) throw new RangeError(`${value} exceeds ${length} bytes`);
  return fromHex(value.toString(16).padStart(2 * length, '0')).reverse();
}

export function concat(...parts) {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

export function ascii(text) {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

export function flipBit(bytes, bit) {
  const flipped = Uint8Array.from(bytes);
  flipped[bit >> 3] ^= 1 << (bit & 7);
  return flipped;
}
