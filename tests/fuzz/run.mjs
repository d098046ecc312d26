// Fuzzes the parsers, all at once. Usage: run.mjs [--only TARGET] [--seconds N] [--seed N] [--cases N] [--json]
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { fuzz, TARGETS } from './fuzz.mjs';

const text = { type: 'string' };
const { values } = parseArgs({
  options: { only: text, seconds: text, seed: text, cases: text, json: { type: 'boolean' } },
});
const { only = '', seconds = 600, seed = randomInt(1, 2 ** 31 - 2 ** 27), cases = Infinity } = values;
const limits = { seconds: Number(seconds), seed: Number(seed), cases: Number(cases) };
const chosen = TARGETS.filter((target) => target.includes(only));
if (!chosen.length) throw new Error(`no target has '${only}' in its name. They are ${TARGETS.join(', ')}`);
const results = await Promise.all(chosen.map((target) => fuzz(target, limits)));

if (values.json) console.log(JSON.stringify(results));
else {
  for (const { target, findings } of results) {
    const kinds = new Map(findings.map((found) => [found.finding.split('\n')[1] ?? found.finding, found]));
    for (const found of kinds.values())
      console.log(`--only ${target} --seed ${found.seed} --cases 1\n${found.finding}\n`);
  }
  console.table(
    results.map((row) => ({ ...row, cpuSeconds: Math.round(row.cpuSeconds), findings: row.findings.length })),
  );
}
process.exitCode = Number(results.some(({ findings }) => findings.length));
