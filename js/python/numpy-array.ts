import { NDArray } from '../tensor/ndarray.js';

/** As in TensorFlow, one of NumPy's arrays keeps its dtype alone, and takes a tensor's beside one. */
export class NumpyArray extends NDArray {
  override readonly adaptsToTensors = true;
}
