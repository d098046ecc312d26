// Graphs that are built here and exported. Placeholders are named x and results output, as the recorder expects.
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const x = (shape) => v1.placeholder(tf.float32, shape, { name: 'x' });
const outputs = (...tensors) => tensors.map((tensor) => tf.identity(tensor, { name: 'output' }).op.name);
const wave = (shape) =>
  tf.reshape(
    tf.sin(
      tf.range(
        shape.reduce((a, b) => a * b),
        { dtype: tf.float32 },
      ),
    ),
    shape,
  );

function inGraph(build) {
  return new tf.Graph().asDefault((graph) => {
    v1.setRandomSeed(1);
    return build(graph) ?? graph;
  });
}

function classifier() {
  const image = x([null, 4, 4, 1]);
  const features = v1.layers.maxPooling2d(
    v1.layers.conv2d(image, 2, 3, { padding: 'same', activation: tf.nn.relu }),
    2,
    2,
  );
  const logits = v1.layers.dense(v1.layers.flatten(features), 3);
  const loss = tf.reduceMean(tf.nn.sparseSoftmaxCrossEntropyWithLogits([0, 2], logits));
  return { image, logits, loss };
}

export const builders = {
  frozen: () =>
    inGraph((graph) => {
      const { image, logits, loss } = classifier();
      const step = new v1.train.GradientDescentOptimizer(0.1).minimize(loss);
      const names = outputs(tf.nn.softmax(logits), tf.argmax(logits, 1));
      const session = new v1.Session();
      session.run(v1.globalVariablesInitializer());
      const feedDict = [[image, session.run(wave([2, 4, 4, 1]))]];
      for (let i = 0; i < 20; i++) session.run(step, { feedDict });
      return v1.graphUtil.convertVariablesToConstants(session, graph.asGraphDef(), names);
    }),

  training: () =>
    inGraph(() => {
      const { loss } = classifier();
      const step = new v1.train.AdamOptimizer(0.1).minimize(loss);
      tf.controlDependencies([step], () =>
        outputs(...v1.trainableVariables().map((w) => w.assignAdd(tf.zeros(w.shape)))),
      );
      v1.globalVariablesInitializer();
    }),

  flow: () =>
    inGraph((graph) => {
      const a = x([2, 3]);
      const w = tf.Variable([0.5, 1.5, -1]);
      const branch = (test) =>
        tf.cond(
          test,
          () => a.mul(w),
          () => tf.concat(tf.split(a, 2).reverse(), 0),
        );
      const [, total] = tf.whileLoop(
        (i) => tf.less(i, 4),
        (i, sum) => [
          i.add(1),
          sum.add(
            tf.cond(
              tf.equal(i, 2),
              () => a,
              () => tf.tanh(sum).mul(w),
            ),
          ),
        ],
        [0, tf.ones([2, 3])],
      );
      const called = tf.function((t) => tf.math.topK(t, 2).indices)(a);
      const custom = tf.customGradient((t) => [tf.square(t), (dy) => dy])(a);
      const sign = tf.greater(tf.reduceSum(a), 0);
      const names = outputs(branch(sign), branch(tf.logicalNot(sign)), total, called, custom);
      const session = new v1.Session();
      session.run(w.initializer);
      return v1.graphUtil.convertVariablesToConstants(session, graph.asGraphDef(), names);
    }),

  values: () =>
    inGraph(() => {
      const a = x([2, 3]);
      outputs(
        tf.constant([-(2n ** 63n), 2n ** 53n + 1n]),
        tf.constant(['é', '']),
        tf.constant([0.1, -2], { dtype: tf.float16 }),
        tf.zeros([0, 2], tf.bool),
        a.at('::-1, None, 1:'),
        tf.einsum('ij,kj->ik', a, a),
        tf.random.uniform([3], { seed: 4 }),
        tf.gradients(tf.reduceLogsumexp(a), [a])[0],
      );
    }),

  traced() {
    const w = tf.Variable(wave([3, 2]));
    const bias = tf.constant([0.5, 1.5]);
    const model = tf.function((input) => tf.identity(tf.tanh(input.matmul(w).add(bias)), { name: 'output' }));
    w.assign(w.mul(2));
    return model.getConcreteFunction(new tf.TensorSpec([null, 3], tf.float32, 'x')).graph;
  },
};
