export { functionsRunEagerly, runFunctionsEagerly } from '../control/function.js';
export * as optimizer from './config-optimizer.js';
export * as threading from './config-threading.js';
