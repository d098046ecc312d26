import kernel from './kernel.mjs';
import shapes from './shapes.mjs';

export const sets = { kernel, shapes };
