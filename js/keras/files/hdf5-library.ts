// HDF5's code is large, and a TF.js model needs none of it.
import { lazyModule } from '../../io/common/pending.js';

export const hdf5 = lazyModule(async () => {
  const module = await import('./hdf5.js');
  await module.startHdf5();
  return module;
});
