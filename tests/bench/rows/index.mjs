import arrays from './arrays.mjs';
import kernel from './kernel.mjs';
import nn from './nn.mjs';
import shapes from './shapes.mjs';
import train from './train.mjs';
import windows from './windows.mjs';

export const sets = { kernel, shapes, nn, windows, train, arrays };
