export {
  asString,
  join,
  length,
  lower,
  reduceJoin,
  split,
  strip,
  substr,
  toNumber,
  upper,
} from '../ops/strings.js';
