export { Callback, History, LambdaCallback, type Logs } from '../../../keras/callbacks/callback.js';
