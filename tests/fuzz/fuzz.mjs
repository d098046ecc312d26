// Runs a target in a process of its own, and in a new one whenever that dies. A case depends on its seed alone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const TARGETS = readdirSync(here('targets')).map((name) => name.replace('.mjs', ''));

/** Tries the seeds from `seed` on, until either `cases` or `seconds` of CPU time are used up. */
export async function fuzz(target, { seed, cases = Infinity, seconds = Infinity }) {
  const result = { target, executions: 0, accepted: 0, cutOff: 0, cpuSeconds: 0, findings: [] };
  while (result.executions < cases && result.cpuSeconds < seconds) {
    const args = [
      here('cases.mjs'),
      target,
      seed + result.executions,
      seed + cases - 1,
      seconds - result.cpuSeconds,
    ];
    const child = spawn(process.execPath, ['--max-old-space-size=1024', ...args.map(String)]);
    const [output, errors, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    const lines = output.split('\n').filter(Boolean).map(JSON.parse);
    for (const line of lines) {
      result.accepted += line.accepted ?? 0;
      if (line.isCutOff) result.cutOff++;
      if (line.finding) result.findings.push({ seed: line.last, finding: line.finding });
      result.executions = line.last - seed + 1;
    }
    result.cpuSeconds += lines.findLast((line) => line.cpuSeconds)?.cpuSeconds ?? 0;
    if (status === 0 || lines.at(-1)?.isStopped) continue;
    const finding = `the process died at this seed or within the next 64: ${errors.slice(0, 1500)}`;
    result.findings.push({ seed: seed + result.executions - 1, finding });
    break;
  }
  return result;
}
