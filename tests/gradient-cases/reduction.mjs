import { each, positive, real } from '../support/finite-differences.mjs';

const cube = () => real([2, 3, 2]);

export default {
  ...each(
    'Max Mean Min Prod Sum',
    { input: cube(), reductionIndices: [0, -1] },
    { input: cube(), reductionIndices: 1, keepDims: true },
    { input: real(), reductionIndices: [0, 1] },
  ),
  ...each(
    'Cumprod Cumsum',
    { x: positive(), axis: 1 },
    { x: positive([3, 2]), axis: -2, exclusive: true, reverse: true },
  ),
  L2Loss: [{ t: real() }],
  TopKV2: [{ input: real([2, 2, 4]), k: 2 }],
  ...each('SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum', {
    data: real([5, 2]),
    segmentIds: [0, 0, 0, 2, 2],
  }),
  ...each('UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum', {
    data: real([2, 3, 2]),
    segmentIds: [
      [1, 0, 1],
      [-1, 1, 0],
    ],
    numSegments: 2,
  }),
};
