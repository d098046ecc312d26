// The layers for text and categories.
export { CategoryEncoding, Discretization, Hashing } from '../../../keras/text/buckets.js';
export { IntegerLookup, StringLookup } from '../../../keras/text/lookups.js';
export { TextVectorization } from '../../../keras/text/text-vectorization.js';
