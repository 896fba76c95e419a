// The many things that are bytes, and the many that only resemble them.

const nodeVm = globalThis.process?.getBuiltinModule?.('node:vm');
const ForeignUint8Array = nodeVm
  ? nodeVm.runInNewContext('Uint8Array')
  : document.body.appendChild(document.createElement('iframe')).contentWindow.Uint8Array;

function placed(bytes, buffer, offset) {
  new Uint8Array(buffer).fill(0xa5).set(bytes, offset);
  return new Uint8Array(buffer, offset, bytes.length);
}

// Unlike the SharedArrayBuffer constructor, this exists in pages that are not isolated.
function sharedBuffer() {
  return new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer;
}

export function detach(bytes) {
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
  return bytes;
}

export function revokedProxy(target = {}) {
  const { proxy, revoke } = Proxy.revocable(target, {});
  revoke();
  return proxy;
}

class SharingSlices extends Uint8Array {
  slice(start, end) {
    return this.subarray(start, end);
  }
}

class Lying extends Uint8Array {
  get length() {
    return 1;
  }
  get byteLength() {
    return 1;
  }
  get byteOffset() {
    return 1;
  }
  get buffer() {
    return new ArrayBuffer(8);
  }
}

export const BYTE_FORMS = {
  'a subarray at an odd offset': (bytes) => placed(bytes, new ArrayBuffer(bytes.length + 9), 3),
  'a view of shared memory': (bytes) => placed(bytes, sharedBuffer(), 5),
  'a Uint8Array of another realm': (bytes) => ForeignUint8Array.from(bytes),
  'a view of a resizable buffer': (bytes) =>
    placed(bytes, new ArrayBuffer(bytes.length, { maxByteLength: 4096 }), 0),
  'a subclass whose slices share memory': (bytes) => SharingSlices.from(bytes),
  'a subclass that lies about its size and place': (bytes) => new Lying(bytes),
  ...(nodeVm && { 'a Buffer': (bytes) => Buffer.from(bytes) }),
};

export const NOT_BYTES = {
  null: () => null,
  undefined: () => undefined,
  'a number': (bytes) => bytes.length,
  'a bigint': () => 1n,
  'a boolean': () => true,
  'a symbol': () => Symbol('bytes'),
  'a function': (bytes) => () => bytes,
  'a string of the same length': (bytes) => String.fromCharCode(...bytes),
  'a hex string': (bytes) => Array.from(bytes, (b) => b.toString(16).padStart(2, '0')).join(''),
  'an array': (bytes) => Array.from(bytes),
  'an ArrayBuffer': (bytes) => bytes.slice().buffer,
  'a DataView': (bytes) => new DataView(bytes.slice().buffer),
  'an Int8Array': (bytes) => Int8Array.from(bytes),
  'a Uint8ClampedArray': (bytes) => Uint8ClampedArray.from(bytes),
  'a Uint16Array': (bytes) => Uint16Array.from(bytes),
  'a detached Uint8Array': (bytes) => detach(bytes.slice()),
  'a proxy of a Uint8Array': (bytes) => new Proxy(bytes, {}),
  'a revoked proxy': revokedProxy,
  'an object that inherits from Uint8Array': () => Object.create(Uint8Array.prototype),
  'an object without a prototype': () => Object.create(null),
  'an object that calls itself a Uint8Array': (bytes) => ({
    ...bytes,
    length: bytes.length,
    constructor: Uint8Array,
    [Symbol.toStringTag]: 'Uint8Array',
  }),
  'an Int8Array that calls itself a Uint8Array': (bytes) =>
    Object.setPrototypeOf(Int8Array.from(bytes), Uint8Array.prototype),
};
