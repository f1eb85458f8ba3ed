// Usage: node scripts/play.js PORT

import { serve } from "./server.js";

try {
  console.log(`Play at ${(await serve(Number(process.argv[2]))).url} (Ctrl-C stops)`);
} catch (error) {
  console.error(`cannot serve the page: ${/** @type {Error} */ (error).message}; try make play PORT=0`);
  process.exitCode = 1;
}
