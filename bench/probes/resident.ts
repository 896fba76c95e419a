import { readFileSync } from 'node:fs';

/** Resident bytes, once garbage is collected and its finalizers have run. */
export async function settledResidentBytes(): Promise<number> {
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc?.();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return process.memoryUsage.rss();
}

/** The most resident bytes that this process has had. */
export function peakResidentBytes(): number {
  // On Linux, maxRSS starts from the parent's.
  if (process.platform !== 'linux') return 1024 * process.resourceUsage().maxRSS;
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]);
}
