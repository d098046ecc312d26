// `tf.config.experimental`
export {
  getVisibleDevices,
  listLogicalDevices,
  listPhysicalDevices,
  setMemoryGrowth,
  setVisibleDevices,
} from '../../ops/extra/devices.js';
