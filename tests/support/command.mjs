import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const BUILT = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** The command in a folder. `program` is the built one unless an installed one is given. */
export function commandIn(cwd, program = BUILT) {
  return {
    run: (...args) => spawnSync(program, args, { cwd, encoding: 'utf8', timeout: 60_000 }),
    /** Starts `serve` for the length of a test, and gives the address that it prints. */
    async serve(t, ...args) {
      const child = spawn(program, ['serve', '--port', '0', ...args], {
        cwd,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      t.after(() => child.kill());
      const [output] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
      return new URL(/http\S+/.exec(output)[0]);
    },
  };
}
