// Placeholders and sessions
// A graph is a recipe: it holds no values until a session runs it. A placeholder is an ingredient that you supply at each run.
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
v1.disableV2Behavior();

// null leaves a size open: any number of temperatures will do.
const celsius = v1.placeholder(tf.float32, [null], { name: 'celsius' });
const offset = v1.Variable(32, { dtype: tf.float32, name: 'offset' });
const scaled = tf.multiply(celsius, 1.8, { name: 'scaled' });
const fahrenheit = tf.add(scaled, offset, { name: 'fahrenheit' });
console.log(fahrenheit); // a name and a shape, but no numbers

// Variables live in the session, and start out with no value. Comment out the initializer, and see what the inspector says.
const sess = new v1.Session();
sess.run(v1.globalVariablesInitializer());

// One graph, many runs. Type a value under Feeds for another.
for (const values of [[100], [-40, 0, 20, 35]]) {
  const feedDict = [[celsius, values]];
  console.log(sess.run(fahrenheit, { feedDict }));
}
