export { functionsRunEagerly, runFunctionsEagerly } from '../control/function.js';
export { setMemoryBudget } from '../memory/usage.js';
export * as optimizer from './config-optimizer.js';
export * as threading from './config-threading.js';
