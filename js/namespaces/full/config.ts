// `tf.config` in the full entry.
export * from '../config.js';
export {
  getVisibleDevices,
  listLogicalDevices,
  listPhysicalDevices,
  setSoftDevicePlacement,
  setVisibleDevices,
} from '../../ops/extra/devices.js';
export * as experimental from './config-experimental.js';
