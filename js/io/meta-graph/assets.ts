// The files that a model's tables are filled from, and the ops that fill them.
import { dtypeCode } from '../../base/dtypes.js';
import { encodeText } from '../../engine/stage.js';
import type { Bundle } from '../bundles/bundle.js';
import { shapeProto } from '../graph/attr-values.js';
import type { NodeDef } from '../graph/graph-def.js';
import { producerName } from '../graph/node-order.js';
import { readBinary } from '../readers/binary.js';
import { constantAttrs } from '../readers/rewrite-rules.js';
import type { Stored } from '../tensors/stored.js';
import { ASSET_FILE, type AssetFile, type MetaGraph } from './messages.js';
import { readSaved, type RestorePlan } from './restore.js';

export const INIT_SIGNATURE = '__saved_model_init_op';

export function assetFiles({ assetFileDef, collectionDef }: MetaGraph): AssetFile[] {
  const collected = collectionDef?.saved_model_assets?.anyList?.value ?? [];
  return (
    assetFileDef ?? collected.map(({ value = new Uint8Array() }) => readBinary(value, ASSET_FILE, 'an asset'))
  );
}

export const constantNode = (name: string, { dtype, shape, raw }: Stored): NodeDef => ({
  name,
  op: 'Const',
  attr: constantAttrs({
    dtype: dtypeCode(dtype),
    tensorShape: shapeProto(shape),
    ...(Array.isArray(raw) ? { stringVal: raw } : { tensorContent: raw }),
  }),
});

export const textNode = (name: string, text: string): NodeDef =>
  constantNode(name, { dtype: 'string', shape: [], raw: [encodeText(text)] });

/** The graph's nodes, with the assets' names in place and the saved tables as constants, and the ops to run first. */
export function withInitializers(
  metaGraph: MetaGraph,
  { tables }: RestorePlan,
  bundle: Bundle | undefined,
): { nodes: NodeDef[]; initializers: string[] } {
  const { graphDef, collectionDef = {}, signatureDef } = metaGraph;
  const assets = new Map(
    assetFiles(metaGraph).map((file) => [producerName(file.tensorInfo?.name ?? ''), file.filename]),
  );
  const nodes = (graphDef?.node ?? []).map((def) => {
    const filename = assets.get(def.name);
    return filename === undefined ? def : textNode(def.name, filename);
  });
  const main = [
    Object.values(signatureDef?.[INIT_SIGNATURE]?.outputs ?? {}).map(({ name = '' }) => name),
    ...['saved_model_main_op', 'legacy_init_op', 'table_initializer'].map(
      (key) => collectionDef[key]?.nodeList?.value,
    ),
  ].find((names) => names?.length);
  const idle = new Set(nodes.filter(({ op, input }) => op === 'NoOp' && !input).map(({ name }) => name));
  const initializers = (main ?? []).map(producerName).filter((name) => !idle.has(name));
  for (const [table, parts] of bundle ? tables : []) {
    const name = `${producerName(table)}/restore`;
    const constants = parts.map((saved, i) =>
      constantNode(`${name}/${i ? 'values' : 'keys'}`, readSaved(bundle as Bundle, saved)),
    );
    nodes.push(...constants, {
      name,
      op: 'LookupTableImportV2',
      input: [table, ...constants.map((def) => def.name)],
    });
    initializers.unshift(name);
  }
  return { nodes, initializers };
}
