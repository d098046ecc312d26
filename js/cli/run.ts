import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { blamed } from '../base/blame.js';
import { InvalidArgumentError, OpError } from '../base/errors.js';
import type { LoadedModel } from '../io/model/loaded-model.js';
import type { NDArray, NestedList } from '../tensor/ndarray.js';
import type { GraphTensor } from '../runtime/operation.js';
import { typeText } from '../base/shape.js';
import { saveCsv, saveNpy, saveNpz, saveSafetensors } from '../io/tensor-files.js';
import { decodeRaster } from '../io/images/image-files.js';
import { pictureFeed } from '../models/made-feeds.js';
import { pictureFormat, type Range } from '../models/picture-format.js';
import { kindOfFeed } from '../models/feed-kinds.js';
import { fitTo, loadFeed, loadNamedArrays, typedFeed, type TableOptions } from '../models/feeds.js';
import {
  isFile,
  loadModel,
  MODEL_HELP,
  MODEL_OPTIONS,
  parse,
  printable,
  UsageError,
  wholeNumber,
  type Command,
} from './command.js';

const HELP = `Usage: tensorscope run MODEL [--feed NAME=FILE]... [--fetch NAME]... [options]

Computes tensors of a model, and prints or saves them. Any tensor can be fed or fetched.
A name is a signature's key, a layer's or a tensor's. Without ':0' it means a node's first output.

Options:
  --feed NAME=FILE    feed from .npy, .npz, .safetensors or CSV; FILE#KEY picks an array
  --feed NAME=IMAGE   feed a PNG or JPEG, resized to fit the input
  --range LOW,HIGH    an image's black and white, such as 0,255 or --range=-1,1
  --feed NAME=VALUE   feed a value written as JSON, such as 0.5, false or [[1,2]]
  --feed FILE         feed each array to the tensor of its name, or the model's only input
  --fetch NAME        a tensor to compute (default: the model's outputs)
  -o, --output FILE   save as .npy or .csv (one tensor), or as .npz or .safetensors
  --json              print every element, as JSON

For CSV feeds that could be read in two ways:
  --decimal MARK      . or ,
  --delimiter CHAR    what separates cells; 'tab' for a tab
  --skip-rows N       lines to skip at the top
  --skip-footer N     rows to skip at the bottom, such as totals
  --columns A,B       the columns to read, by name or by position from 0
  --empty VALUE       what an empty cell means, such as 0 or NaN
  --header BOOL       whether there is a line of column names: true or false

${MODEL_HELP}

Example:
  tensorscope run model.pb --feed x:0=in.npy --fetch y:0 --output out.npy`;

const OPTIONS = {
  ...MODEL_OPTIONS,
  feed: { type: 'string', multiple: true },
  fetch: { type: 'string', multiple: true },
  output: { type: 'string', short: 'o' },
  range: { type: 'string' },
  json: { type: 'boolean' },
  decimal: { type: 'string' },
  delimiter: { type: 'string' },
  'skip-rows': { type: 'string' },
  'skip-footer': { type: 'string' },
  columns: { type: 'string' },
  empty: { type: 'string' },
  header: { type: 'string' },
} as const;

type Feed = [GraphTensor, NDArray];
type Results = Record<string, NDArray>;

function parseValue(text: string): NestedList | undefined {
  try {
    return JSON.parse(text) as NestedList;
  } catch {
    return /^[-+]?\.\d+$|^\d+\.$/.test(text) ? Number(text) : undefined;
  }
}

interface FeedOptions {
  table: TableOptions;
  range: Range | undefined;
}

function parseRange(text: string): Range {
  const [black = NaN, white = NaN, ...rest] = text.split(',').map(parseFloat);
  if (Number.isFinite(black + white) && !rest.length) return [black, white];
  throw new UsageError(`--range takes two numbers, such as 0,255, and not '${text}'`);
}

/** A model does not say how it takes pictures, so the guess is shown. */
async function readPicture(tensor: GraphTensor, path: string, range?: Range): Promise<NDArray> {
  const raster = decodeRaster('decodeImage', await readFile(path), 4, 8);
  const picture = { ...raster, data: raster.data as Uint8Array };
  const format = pictureFormat(tensor, picture, range && { range });
  const { array } = pictureFeed(tensor, picture, format);
  console.error(
    printable(
      `${tensor.name}  fed as ${typeText(array)}, ${format.channels}, from ${format.range.join(' to ')}`,
    ),
  );
  return array;
}

async function readValue(tensor: GraphTensor, text: string, { table, range }: FeedOptions): Promise<NDArray> {
  if (isFile(text) && /\.(png|jpe?g)$/i.test(text)) return readPicture(tensor, text, range);
  if (isFile(text)) return loadFeed(tensor, text, { table });
  const value = parseValue(text);
  if (value !== undefined) return fitTo(tensor, typedFeed(tensor, value));
  const [, file = text, key] = /^(.+\.(?:npz|safetensors))#(.+)$/i.exec(text) ?? [];
  return loadFeed(tensor, file, { table, key });
}

async function readFeeds(model: LoadedModel, text: string, options: FeedOptions): Promise<Feed[]> {
  const [, name, value = ''] = (!isFile(text) && /^([^=]+)=(.*)$/s.exec(text)) || [];
  if (name) {
    const tensor = model.tensor(name, 'feed');
    return [[tensor, await readValue(tensor, value, options)]];
  }
  const needed = model.inputs.filter(
    ({ name: key }) => model.tensor(key, 'feed').op.type !== 'PlaceholderWithDefault',
  );
  const arrays =
    kindOfFeed(text) === 'named arrays' ? Object.entries(await loadNamedArrays(text)) : undefined;
  if (arrays && (arrays.length !== 1 || !arrays[0]?.[0].startsWith('arr_'))) {
    return arrays.map(([key, array]) => {
      const tensor = model.tensor(key, 'feed');
      return [tensor, fitTo(tensor, array)];
    });
  }
  const [only, second] = needed;
  const tensor = only && !second && model.tensor(only.name, 'feed');
  if (tensor) return [[tensor, await readValue(tensor, text, options)]];
  throw new UsageError(`say which tensor '${text}' is for, as in --feed ${only?.name ?? 'x:0'}=${text}`);
}

async function readAllFeeds(
  model: LoadedModel,
  texts: string[],
  options: FeedOptions,
): Promise<Map<GraphTensor, NDArray>> {
  const feeds = new Map<GraphTensor, NDArray>();
  for (const text of texts) {
    const read = await readFeeds(model, text, options).catch((error: unknown) => {
      throw blamed(`--feed ${text.slice(0, 200)}`, error);
    });
    for (const [tensor, array] of read) {
      if (feeds.has(tensor)) throw new UsageError(`'${tensor.name}' is fed twice`);
      feeds.set(tensor, array);
    }
  }
  return feeds;
}

/** Checked before the run, which may be long. */
function writerFor(path: string, count: number): (results: Results) => Promise<unknown> {
  const ending = extname(path).toLowerCase();
  if (ending === '.npz') return (results) => saveNpz(results, path);
  if (ending === '.safetensors') return (results) => saveSafetensors(results, path);
  if (ending !== '.npy' && ending !== '.csv')
    throw new UsageError(`--output '${path}' must end in .npy, .csv, .npz or .safetensors`);
  if (count !== 1)
    throw new UsageError(
      `${ending} holds one tensor, but ${count} are fetched. Save to .npz, or --fetch one`,
    );
  return (results) => (ending === '.npy' ? saveNpy : saveCsv)(Object.values(results)[0] as NDArray, path);
}

/** JSON has no spelling for these, and null would hide which it was. */
const exactJson = (_key: string, value: unknown): unknown =>
  typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value;

/** By the names to print: a signature's key or a layer's name as it is, and otherwise the tensor's own. */
function fetchesOf(model: LoadedModel, names: string[] | undefined): Map<string, GraphTensor> {
  const outputs = model.outputs.map((output) =>
    model.format === 'tfjs-graph' ? output.tensorName : output.name,
  );
  return new Map(
    (names ?? outputs).map((name) => {
      const tensor = model.tensor(name);
      return [tensor.op.name === name && model.format.endsWith('graph') ? tensor.name : name, tensor];
    }),
  );
}

function compute(
  model: LoadedModel,
  fetches: Map<string, GraphTensor>,
  feeds: Map<GraphTensor, NDArray>,
): Results {
  try {
    return model.session.run(Object.fromEntries(fetches), feeds);
  } catch (error) {
    const node = error instanceof OpError ? error.node : undefined;
    const unfed = model.inputs
      .map((input) => ({ ...input, tensor: model.tensor(input.tensorName) }))
      .find(({ tensor }) => tensor.op.name === node && !feeds.has(tensor));
    if (!unfed) throw error;
    throw new InvalidArgumentError(`'${unfed.name}' needs a value, of ${typeText(unfed)}`, {
      reason: 'unfed',
      node,
    });
  }
}

const numberOrText = (text: string): number | string =>
  /^nan$/i.test(text) || (text.trim() && !Number.isNaN(Number(text))) ? Number(text) : text;

async function runModel(args: string[]): Promise<void> {
  const { values, model } = parse(args, OPTIONS);
  const {
    decimal,
    delimiter,
    columns,
    'skip-rows': skipRows,
    'skip-footer': skipFooter,
    empty,
    header,
    output,
  } = values;
  if (header !== undefined && header !== 'true' && header !== 'false')
    throw new UsageError(`--header takes true or false, and not '${header}'`);
  if (decimal !== undefined && decimal !== '.' && decimal !== ',')
    throw new UsageError(`--decimal takes . or , and not '${decimal}'`);
  const table: TableOptions = {
    empty: empty === undefined ? undefined : numberOrText(empty),
    header: header === undefined ? undefined : header === 'true',
    decimal,
    delimiter: delimiter === 'tab' || delimiter === '\\t' ? '\t' : delimiter,
    skipRows: skipRows === undefined ? undefined : wholeNumber('skip-rows', skipRows),
    skipFooter: skipFooter === undefined ? undefined : wholeNumber('skip-footer', skipFooter),
    columns: columns?.split(',').map((column) => (/^\d+$/.test(column) ? Number(column) : column)),
  };
  const range = values.range === undefined ? undefined : parseRange(values.range);
  const loaded = await loadModel(model, values);
  const fetches = fetchesOf(
    loaded,
    values.fetch?.flatMap((list) => list.split(',')),
  );
  if (!fetches.size) throw new UsageError('the model has no outputs. Name a tensor with --fetch');
  const write = output === undefined ? undefined : writerFor(output, fetches.size);
  const results = compute(loaded, fetches, await readAllFeeds(loaded, values.feed ?? [], { table, range }));
  await write?.(results);
  if (values.json) console.log(JSON.stringify(results, exactJson));
  for (const [name, array] of values.json ? [] : Object.entries(results))
    console.log(
      printable(`${name}  ${typeText(array)}${write ? `  saved in ${output}` : `\n${String(array)}`}`),
    );
}

export const run: Command = { help: HELP, run: runModel };
