// Reads the public API from the source's doc comments and types, and from the built package's signatures.
import { fileURLToPath } from 'node:url';
import * as tf from 'tensorscope';
import ts from 'typescript';

const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const { config } = ts.readConfigFile(pathOf('tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, pathOf(''));
const program = ts.createProgram([pathOf('js/index.ts')], options);
const checker = program.getTypeChecker();

/** JavaScript's own protocols, which need no explaining. */
const PROTOCOLS = /^(#|__@|(toString|valueOf|toJSON|constructor)$)/;

const tagsOf = (symbol, name) => symbol.getJsDocTags(checker).filter((tag) => tag.name === name);
const isInternal = (symbol) => tagsOf(symbol, 'internal').length > 0;

function typeText(type) {
  const text = checker.typeToString(
    type,
    undefined,
    ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope,
  );
  return text.replace(/ \| undefined\b/g, '').replace(/<ArrayBufferLike>/g, '');
}

/** A short union of strings, spelled out. */
function choicesOf(type) {
  const { types = [] } = checker.getNonNullableType(type);
  const isChoice = types.length > 0 && types.length < 6 && types.every((one) => one.isStringLiteral());
  return isChoice ? types.map(({ value }) => `'${value}'`).join(' | ') : undefined;
}

/** The function that does the work: the declaration itself, or the one that it hands to `api` or `keywords`. */
function implementationOf(node) {
  if (!node || ts.isFunctionLike(node)) return node;
  if (ts.isCallExpression(node)) return node.arguments.map(implementationOf).find(Boolean);
  if (ts.isIdentifier(node)) {
    const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
    return declaration && ts.isFunctionDeclaration(declaration) ? declaration : undefined;
  }
  return implementationOf(node.initializer ?? (ts.isAsExpression(node) ? node.expression : undefined));
}

/** Each parameter as declared, with a rest parameter of tuple type spread out. */
function declaredParameters(signature) {
  return signature.parameters.flatMap((parameter) => {
    const [type, node] = [checker.getTypeOfSymbol(parameter), parameter.valueDeclaration];
    const describe = (name, from, otherwise) => ({
      name: `${from?.dotDotDotToken ? '...' : ''}${name}${from?.questionToken || from?.initializer ? '?' : ''}`,
      type:
        choicesOf(otherwise) ??
        from?.type
          ?.getText()
          .replace(/\s+/g, ' ')
          .replace(/ \| undefined$/, '') ??
        typeText(otherwise),
      fallback:
        from?.initializer && !ts.isIdentifier(from.initializer) ? from.initializer.getText() : undefined,
    });
    if (!node?.dotDotDotToken || !checker.isTupleType(type)) return describe(parameter.name, node, type);
    return checker.getTypeArguments(type).map((element, i) => {
      const label = type.target.labeledElementDeclarations?.[i];
      return describe(label?.name.getText() ?? `argument${i}`, label, element);
    });
  });
}

/** `live` is the value at run time, whose `signature` has the keywords' real names. */
function callOf(symbol, type, live) {
  const [typed] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  if (!typed) return undefined;
  if (typed.declaration && ts.getJSDocTags(typed.declaration).some((tag) => tag.tagName.text === 'internal'))
    return undefined;
  const keywords = live?.signature?.match(/\((.+)\)/)?.[1].split(', ');
  const implementation = keywords && implementationOf(symbol.valueDeclaration);
  const own = implementation && declaredParameters(checker.getSignatureFromDeclaration(implementation));
  const declared = keywords && own?.length === keywords.length ? own : declaredParameters(typed);
  const parameters = keywords?.map((name, i) => ({ ...declared[i], name })) ?? declared;
  return { parameters, returns: typeText(typed.getReturnType()) };
}

function documented(symbol, live) {
  const type = checker.getTypeOfSymbol(symbol);
  return {
    text: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
    examples: tagsOf(symbol, 'example').map((tag) => ts.displayPartsToString(tag.text)),
    file: symbol.declarations[0].getSourceFile().fileName.replace(pathOf(''), ''),
    isCallable: type.getCallSignatures().length > 0,
    call: callOf(symbol, type, live),
  };
}

function membersOf(type, live) {
  const isPublic = (member) =>
    !PROTOCOLS.test(member.name) &&
    !isInternal(member) &&
    member.declarations?.some(
      (node) =>
        node.getSourceFile().fileName.startsWith(pathOf('js/')) &&
        !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier),
    );
  return type
    .getProperties()
    .filter(isPublic)
    .map((member) => ({
      name: member.name,
      type: typeText(checker.getTypeOfSymbol(member)),
      owner: member.declarations[0].parent.name?.text,
      ...documented(
        member,
        live.prototype && Object.getOwnPropertyDescriptor(live.prototype, member.name)?.value,
      ),
    }));
}

function* exportsOf(module, path, namespace) {
  for (const exported of checker.getExportsOfModule(module)) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const [name, live] = [`${path}.${exported.name}`, namespace[exported.name]];
    if (live === undefined || isInternal(symbol)) continue;
    if (symbol.flags & ts.SymbolFlags.ValueModule) yield* exportsOf(symbol, name, live);
    else yield { name, symbol, live };
  }
}

/** Of a function's names, the one that it is listed under comes first: version 2's, and the most specific. */
const rank = (name) =>
  100 * /^tf\.compat\./.test(name) + 10 * /\.(keras|dtypes)\./.test(name) - name.split('.').length;

/**
 * One entry for each public value: `{ name, aliases, kind, text, examples, file, call, members }`. The aliases
 * leave out `tf.compat.v1`'s copies of names that `tf` has.
 */
export function readEntries() {
  const root = checker.getSymbolAtLocation(program.getSourceFile(pathOf('js/index.ts')));
  const found = new Map();
  for (const { name, symbol, live } of exportsOf(root, 'tf', tf))
    found.set(symbol, { live, names: [...(found.get(symbol)?.names ?? []), name] });
  const entries = [...found].map(([symbol, { live, names }]) => {
    const [name, ...aliases] = names
      .filter((one) => !one.includes('.compat.v1.') || !names.includes(one.replace('.compat.v1', '')))
      .sort((a, b) => rank(a) - rank(b));
    const isClass =
      typeof live === 'function' && (symbol.flags & ts.SymbolFlags.Class || /\.[A-Z]\w*$/.test(name));
    const type = checker.getTypeOfSymbol(symbol);
    const instance =
      symbol.flags & ts.SymbolFlags.Class
        ? checker.getDeclaredTypeOfSymbol(symbol)
        : type.getConstructSignatures()[0]?.getReturnType();
    const kind = isClass ? 'class' : typeof live === 'function' ? 'function' : 'value';
    const members = isClass && instance ? membersOf(instance, live) : [];
    return { name, aliases, kind, live, ...documented(symbol, live), members, instance: instance?.symbol };
  });
  return entries.sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
