// npm run playground
import { servePlayground } from './server.js';

console.log(`Open ${(await servePlayground()).url} and press Ctrl+C when done.`);
