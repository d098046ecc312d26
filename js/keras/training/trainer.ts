// What a model has for training.
import { Layer } from '../engine/layer.js';

/** The base of `Model`. */
export class Trainer extends Layer {}
