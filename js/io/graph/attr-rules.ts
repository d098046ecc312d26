// Which attributes may be left out when a node is imported: only those that cannot change its result.
import { decodeText } from '../../engine/engine.js';
import type { AttrValue } from './graph-def.js';

/** Hints about devices, speed and checking, and facts that are recomputed here. */
const HINTS =
  /^(_.*|T[A-Z]?\w*|use_\w+_on_gpu|use_locking|container|debug_name|allowed_devices|parallel_iterations|config(_proto)?|executor_type|grad_[abxy]|output_shapes|validate_indices|tensor_array_name|clear_after_read|identical_element_shapes|N|num_args|(element_)?dtype|shared_name)$/;

/** Texts that name what the engine does anyway. */
const USUAL = ['', 'NHWC', 'HWIO', 'DEFAULT', 'ERROR'];

/** For an attribute that the engine's op lacks: whether it is a hint, or has the value that switches it off. */
export function isHarmless(name: string, { s, i, f, b, list, ...rest }: AttrValue): boolean {
  if (HINTS.test(name)) return true;
  if (name === 'dilations') return !list?.i?.some((step) => step !== 1);
  if (name === 'incompatible_shape_error') return b === true;
  if (s) return USUAL.includes(decodeText(s));
  return (
    !i && !f && !b && !Object.keys(rest).length && !Object.values(list ?? {}).some((items) => items.length)
  );
}
