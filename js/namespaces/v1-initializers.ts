export {
  glorotNormalInitializer as glorotNormal,
  glorotUniformInitializer as glorotUniform,
  heNormal,
  heUniform,
  lecunNormal,
  lecunUniform,
  randomNormalInitializer as randomNormal,
  randomUniformInitializer as randomUniform,
  truncatedNormalInitializer as truncatedNormal,
  varianceScalingInitializer as varianceScaling,
} from '../v1/initializers.js';
export {
  constantInitializer as constant,
  onesInitializer as ones,
  zerosInitializer as zeros,
} from '../initializers/basic.js';
