// The sources of the hardening checks' programs, and the assembly that they examine.
import { HARNESS, librarySources } from '../constant-time/harness/builds.js';

export const PROGRAMS = 'test/hardening/programs';
export const OPERATIONS = `${HARNESS}/operations.c`;
export const PROBE = [`${PROGRAMS}/probe.c`, `${PROGRAMS}/probe-call.S`];
export const PLANTED_ASSEMBLY = `${PROGRAMS}/planted-faults.S`;

export function assemblyOf(arch) {
  const sources = librarySources(arch).filter((source) => source.endsWith('.S'));
  if (sources.length === 0) throw new Error(`There is no assembly for ${arch}`);
  return sources;
}
