// Which of some files is the model, by their names. It loads no engine, so that a page can ask before it runs anything.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';

const MODEL = /\.(pb|pbtxt|json)$/i;
/** Text that is published beside models, such as `labels.json` and `label_map.pbtxt`. */
const COMPANION = /label|class(es|_|\.)|vocab|token|config|metadata|package/i;

const OTHER_FORMATS = /\.(keras|h5|hdf5|zip|meta|index|data-\d+-of-\d+)$/i;

/** Whether it is a model's file, in any format. */
export const isModelName = (name: string): boolean => MODEL.test(name) || OTHER_FORMATS.test(name);

/** The names that are the likeliest to be a model's. Several leave it in doubt. */
export function likeliestModels(names: readonly string[]): string[] {
  const all = new Set(names);
  const hasWeights = (name: string): boolean => all.has(name.replace(/\.json$/i, '.bin'));
  const signs: ((name: string) => boolean)[] = [
    (name) => /^model\.json$/i.test(name),
    (name) => /\.pb$/i.test(name) || (/\.json$/i.test(name) && hasWeights(name)),
    (name) => /\.pbtxt$/i.test(name) && !COMPANION.test(name),
    (name) => MODEL.test(name) && !COMPANION.test(name),
    // A lone file may have any name, since its content tells its format.
    (name) => MODEL.test(name) || names.length === 1,
  ];
  return signs.map((sign) => names.filter(sign)).find((found) => found.length) ?? [];
}

export function modelName(names: readonly string[]): string {
  const [name, rival] = likeliestModels(names);
  if (name !== undefined && rival === undefined) return name;
  throw new InvalidArgumentError(
    `exactly one of the files must be a model (.pb, .pbtxt or .json), but they are ${describe(names)}`,
  );
}
