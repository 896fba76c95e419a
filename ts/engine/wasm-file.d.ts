// scripts/build-js.js turns an imported module into its bytes in hex.
declare module '*.wasm' {
  const hex: string;
  export default hex;
}
