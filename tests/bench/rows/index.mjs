import arrays from './arrays.mjs';
import kernel from './kernel.mjs';
import nn from './nn.mjs';
import shapes from './shapes.mjs';

export const sets = { kernel, shapes, nn, arrays };
