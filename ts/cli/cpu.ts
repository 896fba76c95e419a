import { cpus } from 'node:os';

/** The model's name. Node has none for many Arm cores, nor in some sandboxes. */
export function cpuModel(): string {
  const model = cpus()[0]?.model.trim();
  return model && model !== 'unknown' ? model : `unnamed ${process.arch} CPU`;
}
