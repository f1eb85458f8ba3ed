/** The bytes of the module for games. scripts/build.js writes the file that this declares. */
export const BASE64: string;
