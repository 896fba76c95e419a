// Takes the place of wasm-module.ts in workerd, which compiles no bytes while it serves a request.
// There, importing the file gives the compiled module.

import compiled from '../../wasm/fast25519.wasm';

export function instantiate(): WebAssembly.Exports {
  return new WebAssembly.Instance(compiled as WebAssembly.Module).exports;
}
