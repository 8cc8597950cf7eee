/** rays.wasm. build.sh writes rays-base64.js. */
export const BASE64: string;
