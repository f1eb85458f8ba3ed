/** The bytes of taquin.wasm. scripts/build.js writes the file that this declares. */
export const BASE64: string;
