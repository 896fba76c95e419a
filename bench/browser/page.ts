// The part of the browser suite that runs in the page.
import { type Comparison, compare } from '../measure/compare.ts';
import { type Fast25519, ourLibrary } from '../measure/fast25519.ts';
import type { Schedule } from '../measure/interleave.ts';
import { OPERATIONS } from '../measure/operations.ts';
import type { Workload } from '../measure/workload.ts';
import { loadLibsodiumWrappers } from '../peers/libsodium-wrappers.ts';
import { loadNoble } from '../peers/noble.ts';
import { loadWebCrypto } from '../peers/webcrypto.ts';

const LOADERS = {
  'libsodium-wrappers': loadLibsodiumWrappers,
  noble: loadNoble,
  webcrypto: loadWebCrypto,
};

export interface Order {
  operations: string[];
  peers: { name: keyof typeof LOADERS; version: string }[];
  workload: Workload;
  schedule: Schedule;
}

export async function compareInPage(api: Fast25519, order: Order): Promise<Comparison> {
  const peers = await Promise.all(order.peers.map(({ name, version }) => LOADERS[name](version)));
  const operations = OPERATIONS.filter(({ name }) => order.operations.includes(name));
  return compare([ourLibrary(api), ...peers], operations, order.workload, order.schedule);
}
