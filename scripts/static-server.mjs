// Serves a folder on localhost, as a plain file host would.
import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** `headers` go on every answer, or are a function of the file's path. Port 0 takes a free one. */
export async function serve(folder, { port = 0, headers = {} } = {}) {
  const setHeaders = (response, path) =>
    response.setHeaders(new Headers(typeof headers === 'function' ? headers(path) : headers));
  const server = createServer(sirv(folder, { dev: true, setHeaders })).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
