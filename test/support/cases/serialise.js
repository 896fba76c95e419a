// Cases as JSON, so that a slow or remote runtime need not run the model.
import { fromHex, toHex } from '../bytes.js';

export function serialise(cases) {
  return JSON.stringify(cases, (_, value) =>
    value instanceof Uint8Array ? { hex: toHex(value) } : value,
  );
}

export function deserialise(json) {
  return JSON.parse(json, (_, value) => (value?.hex === undefined ? value : fromHex(value.hex)));
}
