export { epsilon, floatx, imageDataFormat, setEpsilon, setFloatx } from '../../../keras/base/settings.js';
