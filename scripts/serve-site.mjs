// Serves build/site/ on localhost until it is interrupted.
import { serve } from './static-server.mjs';

// The port is part of the origin, so a steady one keeps the visitor's saved edits.
const USUAL_PORT = 6116;
const { PORT } = process.env;

const { url } = await serve('build/site', { port: Number(PORT ?? USUAL_PORT) }).catch((error) => {
  if (!PORT) return serve('build/site');
  console.error(`Cannot use port ${PORT} (${error.message}). Choose another, or leave PORT out.`);
  process.exit(1);
});
console.log(`The playground is at ${url}\nCtrl+C stops it.`);
