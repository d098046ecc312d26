// Reads what is public from the built package and, for what it does not tell, from the source's types.
//   tf.abs(x, name?)               a function, whose parameters are keywords too
//   tf.Graph#asDefault($body)      a member of a class's instances. A parameter with $ goes only by position
//   tf.einsum {optimize}           a keyword that has no position, or a key of an object of options
//   <tensor-view> attribute name   an element's attribute or event
//   tensorscope run --feed         a flag of the command
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** `tf.compat.v1.keras` is `tf.keras`. Its optimizers are older than that, and keep their lines. */
const KERAS_AGAIN = /^tf\.compat\.v1\.keras\.(?!optimizers)/;

const isTagged = (node) => ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'internal');
const isOurs = (node) => !node.getSourceFile().fileName.includes('node_modules');

const isPublic = (symbol) =>
  /^[a-z]/i.test(symbol.name) &&
  symbol.name !== 'prototype' &&
  symbol.declarations?.some(
    (node) =>
      isOurs(node) &&
      !isTagged(node) &&
      !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier),
  );

function nodesUnder(node) {
  const nodes = [node];
  for (const parent of nodes) parent.forEachChild((child) => void nodes.push(child));
  return nodes;
}

class Reader {
  constructor(root) {
    this.path = (file) => join(root, file);
    const { config } = ts.readConfigFile(this.path('tsconfig.json'), ts.sys.readFile);
    const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
    this.commandFiles = readdirSync(this.path('js/cli')).map((file) => this.path(`js/cli/${file}`));
    this.program = ts.createProgram(
      [this.path('js/index.ts'), this.path('web/elements.ts'), ...this.commandFiles],
      options,
    );
    this.checker = this.program.getTypeChecker();
  }

  /** Each parameter's name and type, with a rest parameter of tuple type spread out. */
  parametersOf(signature) {
    const nameOf = (node, otherwise) =>
      (node?.dotDotDotToken ? '...' : '') +
      (node?.name && ts.isIdentifier(node.name) ? node.name.text : otherwise) +
      (node?.questionToken || node?.initializer ? '?' : '');
    return signature.parameters.flatMap((symbol) => {
      const [node, type] = [symbol.valueDeclaration, this.checker.getTypeOfSymbol(symbol)];
      if (!node?.dotDotDotToken) return { name: nameOf(node, 'options'), type };
      const tuples = (type.isUnion() ? type.types : [type]).filter((one) => this.checker.isTupleType(one));
      if (!tuples.length) return { name: nameOf(node, 'args'), type };
      const [longest] = tuples.sort((a, b) => b.target.fixedLength - a.target.fixedLength);
      return this.checker.getTypeArguments(longest).map((element, i) => ({
        name: nameOf(longest.target.labeledElementDeclarations?.[i], '_?'),
        type: element,
      }));
    });
  }

  /** An object of options has no key that must be given. */
  optionKeysOf(type) {
    const keysOf = (one) => {
      const keys = one.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) ? one.getProperties() : [];
      return keys.every((key) => key.flags & ts.SymbolFlags.Optional) ? keys.map((key) => key.name) : [];
    };
    return (type.isUnion() ? type.types : [type]).flatMap(keysOf).filter((key) => /^[a-z]/i.test(key));
  }

  *callable(name, type, live) {
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()]
      .filter(({ declaration }) => !declaration || (isOurs(declaration) && !isTagged(declaration)))
      .map((signature) => this.parametersOf(signature));
    if (!signatures.length && !live?.signature) return yield name;
    const declared =
      live?.signature
        ?.match(/\((.*)\)/)[1]
        .split(', ')
        .filter(Boolean) ?? signatures[0].map((one) => one.name);
    const names = declared.map((parameter) => parameter.replace('?', ''));
    const keys = signatures.flat().flatMap((one) => this.optionKeysOf(one.type));
    const isKeyword = (i) => !names[i].startsWith('...') && (live?.signature || keys.includes(names[i]));
    yield `${name}(${declared.map((parameter, i) => (isKeyword(i) ? parameter : `$${parameter}`)).join(', ')})`;
    for (const key of keys) if (!names.includes(key)) yield `${name} {${key}}`;
  }

  *members(prefix, type, prototype) {
    for (const member of type.getProperties().filter(isPublic)) {
      // What every layer has is listed once, under Layer.
      if (prototype instanceof this.Layer && this.layerMembers.has(member.name)) continue;
      const memberType = this.checker.getTypeOfSymbol(member);
      const isMethod = member.flags & ts.SymbolFlags.Method;
      yield* this.callable(prefix + member.name, memberType, isMethod ? prototype?.[member.name] : undefined);
    }
  }

  /** A name counts only if the built package has it. */
  *value(name, type, live) {
    if (live === undefined) return;
    yield* this.callable(name, type, live);
    if (KERAS_AGAIN.test(name)) return;
    if (typeof live === 'function') {
      const instance = type.getConstructSignatures()[0]?.getReturnType();
      if (instance) yield* this.members(`${name}#`, instance, live.prototype);
    } else if (typeof live !== 'object') return;
    for (const property of type.getProperties()) {
      if (isPublic(property) || property.flags & ts.SymbolFlags.Transient)
        yield* this.value(
          `${name}.${property.name}`,
          this.checker.getTypeOfSymbol(property),
          live[property.name],
        );
    }
  }

  moduleType(file) {
    return this.checker.getTypeOfSymbol(
      this.checker.getSymbolAtLocation(this.program.getSourceFile(this.path(file))),
    );
  }

  *library(tf) {
    const library = this.moduleType('js/index.ts');
    const typeIn = (type, name) => this.checker.getTypeOfSymbol(type.getProperty(name));
    const layer = typeIn(typeIn(library, 'keras'), 'Layer').getConstructSignatures()[0].getReturnType();
    this.Layer = tf.keras.Layer;
    this.layerMembers = new Set(layer.getProperties().map(({ name }) => name));
    yield* this.value('tf', library, tf);
    for (const [type, op] of Object.entries(tf.rawOps))
      yield `tf.rawOps.${type}${op.signature.match(/\(.*/)}`;
  }

  *elements() {
    for (const { name } of this.moduleType('web/elements.ts').getProperties())
      yield `tensorscope/elements ${name}`;
    const tags = this.checker.resolveName(
      'HTMLElementTagNameMap',
      undefined,
      ts.SymbolFlags.Interface,
      false,
    );
    for (const tag of this.checker.getDeclaredTypeOfSymbol(tags).getProperties().filter(isPublic)) {
      const type = this.checker.getTypeOfSymbol(tag);
      for (const line of this.members(`<${tag.name}>#`, type)) if (!line.includes('Callback(')) yield line;
      for (const node of nodesUnder(type.symbol.valueDeclaration)) {
        const [first] = node.arguments ?? [];
        if (!first || !ts.isStringLiteral(first)) continue;
        const callee = node.expression.getText();
        if (/^this\.(get|has)Attribute$/.test(callee)) yield `<${tag.name}> attribute ${first.text}`;
        if (callee === 'CustomEvent') yield `<${tag.name}> event ${first.text}`;
      }
    }
  }

  /** A command is a file of js/cli that hands its flags to `parse`. */
  *commands() {
    for (const file of this.commandFiles) {
      for (const node of nodesUnder(this.program.getSourceFile(file))) {
        if (!ts.isCallExpression(node) || node.expression.getText() !== 'parse') continue;
        const command = `tensorscope ${basename(file, '.ts')}`;
        for (const flag of this.checker.getTypeAtLocation(node.arguments[1]).getProperties()) {
          yield `${command} --${flag.name}`;
          const short = this.checker.getTypeOfSymbol(flag).getProperty('short');
          if (short) yield `${command} -${this.checker.getTypeOfSymbol(short).value}`;
        }
      }
    }
  }
}

/** The lines for the checkout at `root`, of which `tf` is the build. */
export function readSurface(tf, root = fileURLToPath(new URL('../..', import.meta.url))) {
  const reader = new Reader(root);
  return [...new Set([...reader.library(tf), ...reader.elements(), ...reader.commands()])];
}
