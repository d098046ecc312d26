export * as optimizers from '../train/optimizers.js';
