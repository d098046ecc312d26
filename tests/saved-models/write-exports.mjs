// Writes SavedModels and checkpoints to a folder, for tests/recorder/saved_models.py to open with TensorFlow.
import { writeFileSync } from 'node:fs';
import * as tf from 'tensorscope';
import { EXPORTS } from './built-here.mjs';

const [folder] = process.argv.slice(2);
const expected = {};
for (const [name, write] of Object.entries(EXPORTS)) expected[name] = await write(`${folder}/${name}`);
writeFileSync(`${folder}/expected.json`, JSON.stringify(expected));

const { Input, Sequential, layers, optimizers } = tf.keras;
const model = new Sequential([Input([2]), layers.Dense(3), layers.Dense(1)]);
const optimizer = new optimizers.Adam();
optimizer.minimize(() => tf.reduceSum(model(tf.ones([1, 2]))), model.trainableVariables);
await new tf.train.Checkpoint({ model, optimizer, words: tf.Variable(['é', '']) }).save(
  `${folder}/objects/ckpt`,
);
writeFileSync(`${folder}/checkpoints.json`, JSON.stringify({ y: model(tf.ones([1, 2])).numpy() }));

const { v1 } = tf.compat;
v1.disableV2Behavior();
tf.multiply(v1.Variable([1, 2], { name: 'w' }), 2, { name: 'y' });
const sess = new v1.Session();
sess.run(v1.globalVariablesInitializer());
await new v1.train.Saver({ writeVersion: 2 }).save(sess, `${folder}/session/model`, 3);
