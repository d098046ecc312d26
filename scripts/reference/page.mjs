// Writes the API reference as one page. Usage: page.mjs FOLDER
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { classHighlighter, highlightCode } from '@lezer/highlight';
import { build } from 'esbuild';
import * as tf from 'tensorscope';
import { EXTRA_OPS } from './core-entry.mjs';
import { readEntries } from './entries.mjs';
import { runExample } from './examples.mjs';

const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const each = (items, render) => items.map(render).join('');
const namespaceOf = (name) => name.slice(0, name.lastIndexOf('.'));
const ownName = (name) => name.slice(name.lastIndexOf('.') + 1);

const entries = readEntries();
const anchors = new Map(entries.flatMap(({ name, aliases }) => [name, ...aliases].map((one) => [one, name])));

const link = (name) => `<a href="#${name}"><code>${name}</code></a>`;
const FULL_ONLY = '<span class="full-only">not in tensorscope/core</span>';

/** Code in backticks that names an entry, in full or from the same namespace, links to it. */
function prose(text, owner) {
  const code = (_, name) => {
    const target = anchors.get(name) ?? anchors.get(`${namespaceOf(owner)}.${name}`);
    const isLink = target && target !== owner && /[.A-Z]/.test(name);
    return isLink ? `<a href="#${target}"><code>${name}</code></a>` : `<code>${name}</code>`;
  };
  return each(
    text.split(/\n\s*\n/).filter(Boolean),
    (paragraph, i) => `<p${i ? '' : ' class="summary"'}>${escape(paragraph).replace(/`([^`]+)`/g, code)}</p>`,
  );
}

function highlighted(code) {
  let html = '';
  const put = (text, classes = '') => {
    const [kind] = /keyword|string|number|comment/.exec(classes) ?? [];
    html += kind ? `<span class="${kind}">${escape(text)}</span>` : escape(text);
  };
  highlightCode(code, javascriptLanguage.parser.parse(code), classHighlighter, put, () => put('\n'));
  return html;
}

/** A broken example fails tests/reference.test.mjs, and should not stop the site from being built. */
function withoutResult(code, error) {
  console.warn(`An example failed: ${error}`);
  return { program: code, output: '' };
}

const results = new Map();
for (const code of new Set(
  entries.flatMap((entry) => [entry, ...entry.members].flatMap(({ examples }) => examples)),
))
  results.set(code, await runExample(code).catch((error) => withoutResult(code, error)));

function example(code) {
  const { program, output } = results.get(code);
  // The format is that of web/playground/link.ts.
  const packed = deflateSync(`import * as tf from 'tensorscope';\n\n${program}\n`).toString('base64url');
  const printed = output && `<pre class="output">${escape(output)}</pre>`;
  return `<figure><a href="./#code=1.${packed}">Try it</a><pre>${highlighted(program)}</pre>${printed}</figure>`;
}

function signature(name, call) {
  if (!call) return escape(name);
  const parameter = ({ name, type, fallback }) =>
    `<span class="parameter">${escape(fallback ? name.replace('?', '') : name)}` +
    `${!type || type === 'TensorLike' ? '' : `<i>: ${escape(type)}</i>`}${fallback ? `<i> = </i>${highlighted(fallback)}` : ''}</span>`;
  return `${escape(name)}(${call.parameters.map(parameter).join(', ')})`;
}

const returned = (call) => (call && call.returns.length < 60 ? ` <i>→ ${escape(call.returns)}</i>` : '');

function options(call, owner) {
  const option = ({ name, type, text }) =>
    `<dt><code>${escape(name)}<i>: ${escape(type)}</i></code></dt><dd>${prose(text, owner)}</dd>`;
  return call?.options.length
    ? `<details><summary>Options</summary><dl>${each(call.options, option)}</dl></details>`
    : '';
}

function member(entry, { name, call, type, text, examples, isStatic, isInCore }) {
  const hasTwin = isStatic && entry.members.some((other) => other.name === name && !other.isStatic);
  const id = `${entry.name}.${name}${hasTwin ? '-static' : ''}`;
  const label = `${isStatic ? ownName(entry.name) : ''}.${name}`;
  const names = [entry.name, ...entry.aliases].map((owner) => `${owner}.${name}`);
  const rest = call ? signature('', call) + returned(call) : `<i>: ${escape(type)}</i>`;
  return `<div class="member" id="${id}" data-names="${names.join(' ')}">
<dt><code><a href="#${id}">${label}</a>${rest}</code>${entry.isInCore && !isInCore ? FULL_ONLY : ''}</dt>
<dd>${prose(text, entry.name)}${options(call, entry.name)}${each(examples, example)}</dd></div>`;
}

function members(entry) {
  const { bases, members } = entry;
  const own = members.length ? `<dl>${each(members, (one) => member(entry, one))}</dl>` : '';
  return (
    own + (bases.length ? `<p>It ${own && 'also '}has the members of ${bases.map(link).join(', ')}.</p>` : '')
  );
}

function article(entry) {
  const { name, aliases, kind, call, text, examples, live, isInCore } = entry;
  const own = ownName(name);
  const value =
    kind === 'value' && name !== 'tf.rawOps' && JSON.stringify(live, null, 1)?.replace(/\s+/g, ' ');
  const heading = kind === 'class' ? signature(`new ${own}`, call) : signature(own, call) + returned(call);
  return `<article id="${name}" data-names="${[name, ...aliases].join(' ')}">
<h3><a href="#${name}"><span>${namespaceOf(name)}.</span>${own}</a></h3>
${aliases.length ? `<p class="aliases">also ${aliases.join(', ')}</p>` : ''}${isInCore ? '' : FULL_ONLY}
${call || value ? `<code class="signature">${call ? heading : highlighted(value)}</code>` : ''}
${prose(text, name)}${options(call, name)}${each(examples, example)}${members(entry)}</article>`;
}

function opRow([type, { descriptor }]) {
  const names = (list) => list.map(({ name, isList }) => name + (isList ? '…' : '')).join(', ');
  const attribute = ([name, { allowed }]) => {
    const fallback = String(descriptor.defaultOf(name) ?? '');
    return `${name}<i>: ${allowed}${fallback && ` = ${fallback}`}</i>`;
  };
  const gradient = { defined: 'yes', none: 'none flows', missing: 'refused' }[descriptor.gradient];
  return `<tr id="tf.rawOps.${type}" data-names="tf.rawOps.${type}"><th scope="row">${type}${EXTRA_OPS.has(type) ? ` ${FULL_ONLY}` : ''}</th>
<td>${names(descriptor.inputs)} → ${names(descriptor.outputs)}</td>
<td>${[...descriptor.attrs].map(attribute).join(', ')}</td><td>${gradient}</td></tr>`;
}

const isV1 = (name) => name.startsWith('tf.compat');
const namespaces = [...new Set(entries.map(({ name }) => namespaceOf(name)))].sort(
  (a, b) => isV1(a) - isV1(b) || a.localeCompare(b, 'en'),
);
const within = (namespace) => entries.filter(({ name }) => namespaceOf(name) === namespace);

const contents = (namespace) =>
  [...anchors]
    .filter(([name]) => namespaceOf(name) === namespace)
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([name, target]) => `<a href="#${target}">${name.slice(namespace.length + 1)}</a>`)
    .join(' ');

const section = (namespace) => `<section id="${namespace}"><h2>${namespace}</h2>
<p class="contents">${contents(namespace)}</p>
${each(within(namespace), article)}</section>`;

const html = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>tensorscope API reference</title><link rel="icon" href="icon.svg"><link rel="stylesheet" href="reference.css">
<script type="module" src="reference.js"></script></head><body>
<header><h1>tensorscope <span>API reference</span></h1>
<input type="search" aria-label="Search" placeholder="Search, such as reduce_sum or convolution ( / )">
<a href="./">Playground</a></header>
<nav aria-label="Namespaces">${each(namespaces, (name) => `<a href="#${name}">${name}</a>`)}<a href="#ops">Ops</a></nav>
<main><p role="status"></p><div id="matches"></div><div id="all">
<p class="intro">This is TensorFlow's API in camel case. Any argument can also go by keyword in one trailing object. A
parameter shown without a type takes a tensor, a variable, a number or nested arrays. <code>tf.compat.v1</code> has all
of <code>tf</code>, so only its additions and changes are listed. Each example prints what is under it, when pasted into the playground or after
<code>import * as tf from 'tensorscope'</code>. What the smaller <code>tensorscope/core</code> lacks is marked.</p>
${each(namespaces, section)}
<section id="ops"><h2>Ops</h2><p>What graphs are made of. Call one with <a href="#tf.rawOps"><code>tf.rawOps</code></a>.</p>
<table><thead><tr><th>Type</th><th>Inputs → outputs</th><th>Attributes</th><th>Gradient</th></tr></thead>
<tbody>${each(Object.entries(tf.rawOps), opRow)}</tbody></table></section></div></main></body></html>`;

const outdir = process.argv[2];
const source = (file) => fileURLToPath(new URL(`../../web/reference/${file}`, import.meta.url));
await mkdir(outdir, { recursive: true });
await writeFile(join(outdir, 'reference.html'), html);
await build({
  entryPoints: ['reference.ts', 'reference.css'].map(source),
  outdir,
  bundle: true,
  minify: true,
  format: 'esm',
});
