// The committed list of public names. A line is a name, followed by its parameters if it can be called.
import { readFileSync, writeFileSync } from 'node:fs';

const FILE = new URL('names.txt', import.meta.url);

export const readList = () => readFileSync(FILE, 'utf8').split('\n').filter(Boolean);
export const writeList = (lines) => writeFileSync(FILE, `${[...new Set(lines)].sort().join('\n')}\n`);

const parseParameter = (text) => ({
  name: text.replace(/[$?]/g, ''),
  isKeyword: !text.startsWith('$'),
  isOptional: text.endsWith('?') || text.includes('...'),
});

function parse(line) {
  const [name, list] = line.split(/[()]/);
  return { name, parameters: list?.split(', ').filter(Boolean).map(parseParameter) };
}

function whatBreaks(before, now) {
  if (!before) return undefined;
  if (!now) return 'it can no longer be called';
  const isInPlace = ({ name, isKeyword }, i) => {
    const position = now.findIndex((parameter) => parameter.name === name);
    // No program spells the name of a parameter that goes only by position, so it may be renamed.
    if (!isKeyword) return position === i || (position < 0 && i < now.length);
    return position === i && now[i].isKeyword;
  };
  const moved = before.find((parameter, i) => !isInPlace(parameter, i));
  if (moved) return `${moved.name} has moved or gone`;
  const required = now.find(({ isOptional }, i) => !isOptional && (before[i]?.isOptional ?? true));
  return required && `${required.name} is now required`;
}

/** `broken`: the listed lines that no longer hold, with why. `unlisted`: the actual lines that are not listed. */
export function compare(listed, actual) {
  const byName = new Map(actual.map((line) => [parse(line).name, line]));
  const broken = listed.flatMap((line) => {
    const { name, parameters } = parse(line);
    const now = byName.get(name);
    if (!now) return { line, problem: 'it has gone' };
    const problem = whatBreaks(parameters, parse(now).parameters);
    return problem ? { line, problem: `${problem} in ${now}` } : [];
  });
  const known = new Set(listed);
  return { broken, unlisted: actual.filter((line) => !known.has(line)) };
}
