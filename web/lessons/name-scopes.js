// Name scopes
// In a graph every op has a name of its own. Scopes group the names as folders group files, and the graph draws each scope as a box.
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
v1.disableV2Behavior(); // from here on, calls build a graph

const result = tf.nameScope('outer', () => {
  const a = tf.constant([1, 2, 3], { name: 'c' });
  console.log(a.name);

  // That name is taken, so this one gets a number.
  const b = tf.constant([10, 20, 30], { name: 'c' });
  console.log(b.name);

  // Inside another scope, `c` is free again.
  const left = tf.nameScope('inner', () => {
    const c = tf.constant(2, { name: 'c' });
    console.log(c.name);
    return a.mul(c);
  });

  // A scope's name can be taken too: this one becomes inner_1.
  const right = tf.nameScope('inner', () => {
    const c = tf.constant(5, { name: 'c' });
    console.log(c.name);
    return b.sub(c);
  });

  return tf.add(left, right, { name: 'sum' });
});

console.log(result.name, new v1.Session().run(result));
