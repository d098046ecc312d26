export { Callback, History, LambdaCallback, type Logs } from '../../../keras/callbacks/callback.js';
export { EarlyStopping, ReduceLROnPlateau } from '../../../keras/callbacks/monitors.js';
export * from '../../../keras/callbacks/routines.js';
