/** FAST25519_SOAK=1 asks for the long form of these tests, which takes ten minutes or so. */
export const IS_SOAK = Boolean(process.env.FAST25519_SOAK);
