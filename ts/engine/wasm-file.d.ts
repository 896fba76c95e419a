// scripts/build-js.js turns an imported module into its bytes in base64.
declare module '*.wasm' {
  const base64: string;
  export default base64;
}
