/** What every project that runs in Node shares. */
export const NODE_OPTIONS = {
  // Node loads the built library itself, as it does for users.
  server: { deps: { external: [/\/dist\//] } },
  // Files share their worker's modules, which saves most of the start-up time.
  isolate: false,
  // Only there to end a hang; emulators and busy machines are slow.
  testTimeout: 300_000,
};
