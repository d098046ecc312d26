// Reads the public API from the source's doc comments and types, and from the built package's signatures.
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import * as tf from 'tensorscope';
import ts from 'typescript';
import { CORE_FILES } from './core-entry.mjs';

const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const { config } = ts.readConfigFile(pathOf('tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, pathOf(''));
const program = ts.createProgram([pathOf('js/index.ts'), pathOf('js/core.ts')], options);
const checker = program.getTypeChecker();

/** JavaScript's own protocols, which need no explaining, and a member that is only a type. */
const PROTOCOLS = /^(#|__@|(toString|valueOf|toJSON|constructor|keywordTypes)$)/;

const tagsOf = (symbol, name) => symbol.getJsDocTags(checker).filter((tag) => tag.name === name);
const fileOf = (node) => node.getSourceFile().fileName.replace(pathOf(''), '');
const textOf = (symbol) => ts.displayPartsToString(symbol.getDocumentationComment(checker));
const isInternal = (symbol) => tagsOf(symbol, 'internal').length > 0;

function typeText(type) {
  const text = checker.typeToString(
    type,
    undefined,
    ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope,
  );
  // In a wider union the checker spells out every dtype.
  return text
    .replace(/ \| undefined\b|<ArrayBufferLike>/g, '')
    .replace(/"string" \| "float16"( \| "\w+")* \| "bool"/g, 'DType');
}

/** A short union of strings, spelled out. */
function choicesOf(type) {
  const { types = [] } = checker.getNonNullableType(type);
  const isChoice = types.length > 0 && types.length < 6 && types.every((one) => one.isStringLiteral());
  return isChoice ? types.map(({ value }) => `'${value}'`).join(' | ') : undefined;
}

/** Parameters that hold tensors, though their type is `unknown`. */
const UNTYPED_TENSORS = ['loopVars', 'recordDefaults', 'columnDefaults'];

/** Whether a tensor or an NDArray may stand in it: by itself, or inside arrays, maps and records. */
function admitsTensors(type, depth = 0) {
  if (['NDArray', 'Tensor'].includes(type.symbol?.name)) return true;
  if (depth > 4 || type.getCallSignatures().length) return false;
  const isGeneric = type.flags & ts.TypeFlags.TypeParameter;
  if (isGeneric && !type.getConstraint()) return true;
  const inner = isGeneric ? [type.getConstraint()] : (type.types ?? containedTypes(type));
  return inner.some((one) => admitsTensors(one, depth + 1));
}

function containedTypes(type) {
  const isContainer =
    checker.isTupleType(type) || /^(Readonly)?(Array|Map)$|^Iterable$/.test(type.symbol?.name);
  return isContainer ? checker.getTypeArguments(type) : [type.getStringIndexType()].filter(Boolean);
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
      name: `${from?.dotDotDotToken ? '...' : ''}${name.replace(/^_/, '')}${from?.questionToken || from?.initializer ? '?' : ''}`,
      type:
        choicesOf(otherwise) ??
        from?.type
          ?.getText()
          .replace(/\s+/g, ' ')
          .replace(/ \| undefined$/, '') ??
        typeText(otherwise),
      takesTensors: admitsTensors(otherwise) || UNTYPED_TENSORS.includes(name),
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

/** The keys of a last parameter whose type is one of the library's own `…Options`, `…Config` or `…Args`. */
function optionsOf(signature) {
  const last = signature.parameters.at(-1);
  const type = last && checker.getNonNullableType(checker.getTypeOfSymbol(last));
  const named = type?.aliasSymbol ?? type?.symbol;
  if (!/(Options|Config|Args)$/.test(named?.name) || !fileOf(named.declarations[0]).startsWith('js/'))
    return [];
  return type
    .getProperties()
    .filter((key) => !isInternal(key))
    .map((key) => ({
      name: key.name + (key.flags & ts.SymbolFlags.Optional ? '?' : ''),
      type: typeText(checker.getTypeOfSymbol(key)),
      text: textOf(key),
    }));
}

/** A Keras class declares its parameters in a list, from which come their defaults and the type `keywordTypes`. */
function listedParameters(keywordTypes, keywords, live) {
  const types = checker.getNonNullableType(checker.getTypeOfSymbol(keywordTypes));
  return keywords.map((name, i) => {
    const key = types.getProperty(name.replace('?', ''));
    const type = key && checker.getNonNullableType(checker.getTypeOfSymbol(key));
    const fallback = live.parameters?.[i]?.fallback;
    const isShown = Array.isArray(fallback) || ['string', 'number', 'boolean'].includes(typeof fallback);
    return {
      name,
      type: type && (choicesOf(type) ?? typeText(type)),
      takesTensors: !!type && admitsTensors(type),
      fallback: isShown ? inspect(fallback) : undefined,
    };
  });
}

/** `live` is the value at run time, whose `signature` has the keywords' real names. */
function callOf(symbol, type, live) {
  const [typed] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  if (!typed) return undefined;
  if (typed.declaration && ts.getJSDocTags(typed.declaration).some((tag) => tag.tagName.text === 'internal'))
    return undefined;
  const keywords = live?.signature?.match(/\((.+)\)/)?.[1].split(', ');
  const returns = typeText(typed.getReturnType());
  const keywordTypes = keywords && type.getProperty('keywordTypes');
  if (keywordTypes)
    return { parameters: listedParameters(keywordTypes, keywords, live), options: [], returns };
  const implementation = keywords && implementationOf(symbol.valueDeclaration);
  const own = implementation && declaredParameters(checker.getSignatureFromDeclaration(implementation));
  const declared = keywords && own?.length === keywords.length ? own : declaredParameters(typed);
  const parameters = keywords?.map((name, i) => ({ ...declared[i], name })) ?? declared;
  const results = type.getCallSignatures().map((one) => one.getReturnType());
  const returnsTuple = results.flatMap((one) => one.types ?? one).some((one) => checker.isTupleType(one));
  return { parameters, options: keywords ? [] : optionsOf(typed), returns, returnsTuple };
}

function documented(symbol, live) {
  const type = checker.getTypeOfSymbol(symbol);
  return {
    text: textOf(symbol),
    examples: tagsOf(symbol, 'example').map((tag) => ts.displayPartsToString(tag.text)),
    file: fileOf(symbol.declarations[0]),
    isCallable: type.getCallSignatures().length > 0,
    call: callOf(symbol, type, live),
  };
}

const isPublic = (member) =>
  !PROTOCOLS.test(member.name) &&
  !isInternal(member) &&
  member.declarations?.some(
    (node) =>
      fileOf(node).startsWith('js/') &&
      !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier),
  );

const publicProperties = (type) => type?.getProperties().filter(isPublic) ?? [];

/** `holder` has the member at run time: it is a prototype or, for a static member, the class. */
function describeMember(member, holder, isStatic) {
  // Looking at descriptors runs no getter.
  while (holder && !Object.hasOwn(holder, member.name)) holder = Object.getPrototypeOf(holder);
  const details = documented(member, holder && Object.getOwnPropertyDescriptor(holder, member.name).value);
  return {
    ...details,
    name: member.name,
    type: details.call ? undefined : typeText(checker.getTypeOfSymbol(member)),
    owner: member.declarations[0].parent.name?.text,
    isStatic,
    isInCore: CORE_FILES.has(details.file),
  };
}

/** The symbols of a class and of those that it extends. A mixin's base is an intersection. */
function lineageOf(type) {
  if (type?.isIntersection()) return type.types.flatMap(lineageOf);
  const symbol = type?.symbol;
  if (!(symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))) return [];
  return [symbol, ...(checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? []).flatMap(lineageOf)];
}

/**
 * An inherited member is described once, under the public class that has it first, so that a hundred layers do not each
 * repeat their base class. `homes` has the public classes by the symbols of their instances.
 */
function membersOf(entry, homes) {
  const { symbol, instance, live } = entry;
  const bases = [...new Set(lineageOf(instance))]
    .map((ancestor) => homes.get(ancestor))
    .filter((base) => base && base !== entry);
  const inherited = bases.flatMap((base) =>
    [base.instance, checker.getTypeOfSymbol(base.symbol)].flatMap(publicProperties),
  );
  // An override is listed only if it is an instance's, and has a doc comment of its own.
  const isInherited = ({ name, declarations: [node] }, isStatic) =>
    inherited.some(
      (other) =>
        other.name === name &&
        (isStatic || other.declarations[0] === node || !ts.getJSDocCommentsAndTags(node).length),
    );
  const describeOwn = (members, holder, isStatic) =>
    members
      .filter((member) => !isInherited(member, isStatic))
      .map((member) => describeMember(member, holder, isStatic));
  return {
    bases: bases.map(({ name }) => name),
    members: [
      ...describeOwn(publicProperties(checker.getTypeOfSymbol(symbol)), live, true),
      ...describeOwn(publicProperties(instance), live.prototype, false),
    ],
  };
}

function* exportsOf(module, path, namespace) {
  for (const exported of checker.getExportsOfModule(module)) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const [name, live] = [`${path}.${exported.name}`, namespace[exported.name]];
    if (live === undefined || isInternal(symbol)) continue;
    if (symbol.flags & ts.SymbolFlags.ValueModule && typeof live !== 'function')
      yield* exportsOf(symbol, name, live);
    else yield { name, symbol, live };
  }
}

const exportsAt = (file) => [
  ...exportsOf(checker.getSymbolAtLocation(program.getSourceFile(pathOf(file))), 'tf', tf),
];

/** Of a function's names, the one that it is listed under comes first: version 2's, and the most specific. */
const rank = (name) =>
  100 * /^tf\.compat\./.test(name) + 10 * /\.(keras|dtypes)\./.test(name) - name.split('.').length;

function instanceTypeOf(symbol) {
  return symbol.flags & ts.SymbolFlags.Class
    ? checker.getDeclaredTypeOfSymbol(symbol)
    : checker.getTypeOfSymbol(symbol).getConstructSignatures()[0]?.getReturnType();
}

function kindOf(name, symbol, live) {
  if (typeof live !== 'function') return 'value';
  return symbol.flags & ts.SymbolFlags.Class || /\.[A-Z]\w*$/.test(name) ? 'class' : 'function';
}

/** Several constructors may make one type. Its home is the one that bears its name, if any, in version 2 if it can. */
function homesOf(classes) {
  const isBearer = ({ name, instance }) => instance.symbol.name.startsWith(name.split('.').at(-1));
  const bestLast = classes
    .filter(({ instance }) => instance?.symbol)
    .sort((a, b) => isBearer(a) - isBearer(b) || rank(b.name) - rank(a.name));
  return new Map(bestLast.map((entry) => [entry.instance.symbol, entry]));
}

/**
 * One entry for each public value: `{ name, aliases, kind, text, examples, file, call, members, bases, isInCore }`.
 * The aliases leave out `tf.compat.v1`'s copies of names that `tf` has.
 */
export function readEntries() {
  const inCore = new Set(exportsAt('js/core.ts').map(({ name }) => name));
  const found = new Map();
  for (const { name, symbol, live } of exportsAt('js/index.ts'))
    found.set(symbol, { live, names: [...(found.get(symbol)?.names ?? []), name] });
  const entries = [...found].map(([symbol, { live, names }]) => {
    const [name, ...aliases] = names
      .filter((one) => !one.includes('.compat.v1.') || !names.includes(one.replace('.compat.v1', '')))
      .sort((a, b) => rank(a) - rank(b));
    const kind = kindOf(name, symbol, live);
    const instance = kind === 'class' ? instanceTypeOf(symbol) : undefined;
    return {
      name,
      aliases,
      kind,
      live,
      symbol,
      instance,
      isInCore: [name, ...aliases].some((one) => inCore.has(one)),
    };
  });
  const homes = homesOf(entries.filter(({ kind }) => kind === 'class'));
  return entries
    .map((entry) => ({
      ...entry,
      ...documented(entry.symbol, entry.live),
      ...(entry.kind === 'class' ? membersOf(entry, homes) : { members: [], bases: [] }),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
