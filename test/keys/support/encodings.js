// Encoders for building test files. They share no code with the library's.
import { concat, fromHex } from '../../support/bytes.js';

export const utf8 = (text) => new TextEncoder().encode(text);
export const asBytes = (value) => (typeof value === 'string' ? utf8(value) : value);
export const latin1 = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
export const base64 = (value) => btoa(latin1(asBytes(value)));
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

export function base64url(value) {
  return base64(value).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function utf16(text, isLittleEndian = true) {
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i), isLittleEndian);
  return new Uint8Array(view.buffer);
}

export const wrap = (text, width) => text.match(new RegExp(`.{1,${width}}`, 'g')) ?? [];

export function armour(label, bytes, width = 64) {
  const lines = wrap(base64(bytes), width);
  return [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`, ''].join('\n');
}

export const unarmour = (text) => fromBase64(text.replace(/-----[^-]+-----|\s/g, ''));

export const uint32 = (value) => fromHex(value.toString(16).padStart(8, '0'));
export const uint64 = (value) => fromHex(value.toString(16).padStart(16, '0'));

export function sshStrings(...values) {
  return concat(...values.map(asBytes).flatMap((bytes) => [uint32(bytes.length), bytes]));
}

function bigEndian(value) {
  const hex = value.toString(16);
  return fromHex(hex.length % 2 ? `0${hex}` : hex);
}

/** A part may be given in hex. */
export function der(tag, ...parts) {
  const contents = concat(
    ...parts.map((part) => (typeof part === 'string' ? fromHex(part) : part)),
  );
  const length = bigEndian(contents.length);
  return concat([tag], contents.length < 0x80 ? [] : [0x80 + length.length], length, contents);
}

export const sequence = (...parts) => der(0x30, ...parts);
export const octets = (...parts) => der(0x04, ...parts);
export const algorithm = (oidHex, ...parameters) => sequence(der(0x06, oidHex), ...parameters);

export function integer(value) {
  const digits = bigEndian(value);
  return der(0x02, digits[0] < 0x80 ? '' : '00', digits);
}
