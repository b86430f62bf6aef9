declare module "*.css" {
  const text: string;
  export default text;
}

/** The bundler copies the file, and gives its address. */
declare module "*.wasm" {
  const address: string;
  export default address;
}
