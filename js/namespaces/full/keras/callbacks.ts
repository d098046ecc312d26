export { Callback, History, LambdaCallback, type Logs } from '../../../keras/callbacks/callback.js';
export { EarlyStopping, ReduceLROnPlateau } from '../../../keras/callbacks/monitors.js';
export * from '../../../keras/callbacks/routines.js';
export { TensorBoard } from '../../../keras/callbacks/tensorboard.js';
export { ModelCheckpoint } from '../../../keras/saving/model-checkpoint.js';
