export {
  customObjectScope,
  getCustomObjects,
  getRegisteredName,
  getRegisteredObject,
  registerKerasSerializable,
} from '../../../keras/base/registry.js';
export {
  deserializeKerasObject,
  serializeValue as serializeKerasObject,
} from '../../../keras/base/serialization.js';
export { loadModel, saveModel } from '../../../keras/saving/saving.js';
