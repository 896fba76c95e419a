// The embedded WebAssembly module.

import base64 from '../../wasm/fast25519.wasm';
import type { Bytes } from '../bytes.ts';
import { codedError, messageOf } from '../errors.ts';

function decode(): Bytes {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Compiles and instantiates the module, synchronously. */
export function instantiate(): WebAssembly.Exports {
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(decode())).exports;
  } catch (cause) {
    throw codedError(
      'ERR_BACKEND_UNAVAILABLE',
      `WebAssembly cannot run here (${messageOf(cause)}); if the page has a ` +
        "Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src, and otherwise use a " +
        'runtime with WebAssembly and its SIMD turned on',
      { cause },
    );
  }
}
