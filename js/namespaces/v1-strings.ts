export * from './strings.js';
export {
  lengthV1 as length,
  reduceJoinV1 as reduceJoin,
  splitV1 as split,
  substrV1 as substr,
} from '../v1/strings.js';
