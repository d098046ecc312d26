export { dense } from '../v1/dense.js';
export { averagePooling2d, conv2d, dropout, flatten, maxPooling2d } from '../v1/image-layers.js';
