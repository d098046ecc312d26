export const float16 = 'float16';
export const bfloat16 = 'bfloat16';
export const float32 = 'float32';
export const float64 = 'float64';
export const int8 = 'int8';
export const int16 = 'int16';
export const int32 = 'int32';
export const int64 = 'int64';
export const uint8 = 'uint8';
export const uint16 = 'uint16';
export const uint32 = 'uint32';
export const uint64 = 'uint64';
export const bool = 'bool';
export const string = 'string';
export { float16 as half, float64 as double };
export { asDType as asDtype } from '../base/dtypes.js';

export { cast, saturateCast } from '../ops/elementwise/cast.js';
