/** segcast.wasm. build.sh writes embedded.js. */
export const BASE64: string;
