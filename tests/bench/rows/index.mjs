import arrays from './arrays.mjs';
import fit from './fit.mjs';
import kernel from './kernel.mjs';
import model from './models.mjs';
import networks from './networks.mjs';
import nn from './nn.mjs';
import shapes from './shapes.mjs';
import train from './train.mjs';
import windows from './windows.mjs';

export const sets = { kernel, shapes, nn, windows, train, fit, model, networks, arrays };

export const findRow = (name) =>
  Object.values(sets)
    .flat()
    .find((row) => row.name === name);
