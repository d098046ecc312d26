// Looking tensors up by name
// A layer hands back only its output. Everything else that it made is still in the graph, and a name is enough to reach it.
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
v1.disableV2Behavior();
v1.setRandomSeed(1);

const x = v1.placeholder(tf.float32, [null, 3], { name: 'x' });
const y = v1.layers.dense(x, 5, { activation: tf.nn.relu, name: 'fc' });
console.log(y.name);

// A tensor's name is its op's name, a colon, and which output it is. Type these names into the lookup box too.
const graph = v1.getDefaultGraph();
const kernel = graph.getTensorByName('fc/kernel:0');
console.log(kernel.name, kernel.shape);

// A session takes names as well, so you can read the sums before relu has cut off the negative ones.
const sess = new v1.Session();
sess.run(v1.globalVariablesInitializer());
const feedDict = { 'x:0': [[1, 2, 3]] };
console.log('before', sess.run('fc/BiasAdd:0', { feedDict }));
console.log('after ', sess.run(y, { feedDict }));

// A near miss gets a hint.
try {
  graph.getTensorByName('fc/kernal:0');
} catch (error) {
  console.log(error.message);
}
