// Writes the TypeScript for what src/bindings/layout.h declares: its constants, and the types of the engine's
// functions. It reads clang's syntax tree of that file, as JSON, from standard input. Usage: boundary.mjs OUTPUT
import { writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';

const { inner: declarations } = await json(process.stdin);
const ofKind = (kind, nodes = []) => nodes.filter((node) => node.kind === kind);
const camelCase = (name) => name.replace(/_(.)/g, (_, next) => next.toUpperCase());

/** The first node that has `key`, in or below `node`. */
const findWith = (key, node) =>
  key in node ? node : node.inner?.map((child) => findWith(key, child)).find(Boolean);

/** An enum, since the bundler replaces its members with their values. */
function constantsOf({ name: group, inner }) {
  const lines = ofKind('EnumConstantDecl', inner).map((constant) => {
    if (!constant.name.startsWith(`${group}_`)) throw new Error(`${constant.name} must start with ${group}_`);
    return `  ${constant.name.slice(group.length + 1)} = ${findWith('value', constant).value},\n`;
  });
  return `export enum ${group} {\n${lines.join('')}}\n`;
}

const typeOf = (cType) => (cType.includes('*') ? 'Pointer' : cType.trim() === 'void' ? 'void' : 'number');

/** The C functions that variables named `PREFIX_name` point to, by that name. */
function functionsWith(prefix) {
  const variables = ofKind('VarDecl', declarations).filter(({ name }) => name.startsWith(prefix));
  return variables.map((variable) => {
    const { id } = findWith('referencedDecl', variable).referencedDecl;
    return [variable.name.slice(prefix.length), declarations.find((declaration) => declaration.id === id)];
  });
}

function methodOf([jsName, { type, inner }]) {
  const parameters = ofKind('ParmVarDecl', inner).map(({ name, type }, i) => {
    // C may leave a parameter unnamed, and JavaScript reserves some of its names.
    const isUsable = name && !['function', 'arguments'].includes(name);
    return `${isUsable ? camelCase(name) : `${name ?? 'argument'}${i}`}: ${typeOf(type.qualType)}`;
  });
  const result = typeOf(type.qualType.slice(0, type.qualType.indexOf('(')));
  return `  ${jsName}: (${parameters.join(', ')}) => ${result};\n`;
}

const groups = ofKind('EnumDecl', declarations).filter(({ name = '' }) => /^[A-Z_]+$/.test(name));
const [bound, direct] = ['bound_', 'direct_'].map(functionsWith);
const directNames = Object.fromEntries(direct.map(([jsName, { name }]) => [jsName, `_${name}`]));
writeFileSync(
  process.argv[2],
  `// Generated from src/bindings/layout.h by scripts/boundary.mjs.
${groups.map(constantsOf).join('')}
type Pointer = number;

export interface EngineFunctions {
${[...direct, ...bound].map(methodOf).join('')}}

/** The glue's names for the functions that do not go through embind. */
export const DIRECT_NAMES = ${JSON.stringify(directNames)};
`,
);
