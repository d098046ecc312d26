export { Model } from '../../../keras/models/model.js';
export { Sequential } from '../../../keras/models/sequential.js';
export { cloneModel, modelFromJson } from '../../../keras/models/cloning.js';
export { loadModel, saveModel } from '../../../keras/saving/saving.js';
