export { functionsRunEagerly, runFunctionsEagerly } from '../control/function.js';
