import { NDArray } from '../tensor/ndarray.js';

/** Python's `3.0`. Like `3.5` it is float32 unless another operand says otherwise, which JavaScript's `3` is not. */
export class PlainFloat extends NDArray {
  override readonly plainValue: number;

  constructor(value: number) {
    super('float32', [], Float32Array.of(value));
    this.plainValue = value;
  }
}
