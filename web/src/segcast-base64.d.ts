/** segcast.wasm. build.sh writes segcast-base64.js. */
export const BASE64: string;
