import tensorflow as tf
from tensorflow.examples.tutorials.mnist import input_data

print(callable(input_data.read_data_sets))


class Narrator(tf.train.SessionRunHook):
    def before_run(self, run_context):
        return tf.train.SessionRunArgs({"word": word})

    def after_run(self, run_context, run_values):
        print(run_values.results)

    def end(self, session):
        print("end")


for _ in range(2):
    with tf.Graph().as_default():
        word = tf.constant("lap")
        advance = tf.assign_add(tf.train.get_or_create_global_step(), 1)
        hooks = [tf.train.StopAtStepHook(num_steps=2), Narrator()]
        with tf.train.MonitoredTrainingSession(checkpoint_dir="laps", hooks=hooks) as sess:
            while not sess.should_stop():
                print(sess.run(advance))

number = tf.data.Dataset.range(2).make_one_shot_iterator().get_next()
with tf.train.MonitoredSession() as sess:
    while not sess.should_stop():
        print(sess.run(number))
print("the input ended")
