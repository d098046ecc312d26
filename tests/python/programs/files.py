import glob
import os

import numpy as np
import tensorflow as tf

writer = tf.summary.create_file_writer("logs")
with writer.as_default(step=1):
    tf.summary.scalar("loss", 1.0)
writer.close()
print(len(glob.glob("logs/events.out.tfevents.*")))

with tf.io.gfile.GFile("note.txt", "w") as file:
    file.write("text")
print(tf.io.gfile.GFile("note.txt", "rb").read(), tf.io.gfile.exists("note.txt"))

png = tf.io.encode_png(tf.fill([1, 2, 3], tf.constant(200, tf.uint8))).numpy()
print(png[:4], tf.io.decode_png(png))

model = tf.keras.Sequential([tf.keras.Input([2]), tf.keras.layers.Dense(1, kernel_initializer="ones")])
for path in ["model.keras", "model.h5"]:
    print(model.save(path), tf.keras.models.load_model(path)(np.ones((1, 2))))
model.save_weights("model.weights.h5")
model.set_weights([np.zeros((2, 1)), np.zeros(1)])
model.load_weights("model.weights.h5")
print(model(np.ones((1, 2))), os.path.getsize("model.keras") > 0)

step = tf.Variable(1.0)
checkpoint = tf.train.Checkpoint(step=step, the_model=model)
manager = tf.train.CheckpointManager(checkpoint, "checkpoints", max_to_keep=1)
print(manager.latest_checkpoint, manager.save(), manager.save(), manager.checkpoints)
step.assign(5.0)
checkpoint.restore(tf.train.latest_checkpoint("checkpoints")).assert_consumed()
print(checkpoint.step.numpy(), checkpoint.the_model is model, checkpoint.write("alone"))
print([entry for entry in tf.train.list_variables("alone") if entry[0].startswith("step")])
print(tf.train.list_variables("alone")[-1][0].split("/")[0])

with tf.Graph().as_default(), tf.compat.v1.Session() as session:
    w = tf.compat.v1.get_variable("w", initializer=[1.0, 2.0])
    saver = tf.compat.v1.train.Saver()
    session.run(w.initializer)
    path = saver.save(session, "./session", global_step=3)
    session.run(w.assign([0.0, 0.0]))
    print(path, saver.restore(session, path), session.run(w))

generator = tf.random.Generator.from_seed(1)
kept = tf.train.Checkpoint(generator=generator)
kept.write("generator")
first = generator.normal([])
kept.read("generator")
print(
    first == generator.normal([]),
    tf.train.load_checkpoint("generator").get_variable_to_dtype_map()[
        "generator/_state_var/.ATTRIBUTES/VARIABLE_VALUE"
    ],
)
print(tf.io.decode_raw([b"\x01\xff", "ab"], tf.uint8), tf.io.decode_raw("abc", tf.int16, False, fixed_length=4))
