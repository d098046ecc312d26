import six
import tensorflow as tf
from absl import flags, logging
from absl.flags import FLAGS
from packaging import version
from six.moves import cPickle, urllib, xrange

print(version.parse(tf.__version__) >= version.parse("2.8.0"), version.parse("2.8") == version.Version("2.8.0"))
print(list(xrange(2)), list(six.iteritems({"a": 1})), cPickle.loads(cPickle.dumps(3)), urllib.parse.quote("a b"))
flags.DEFINE_integer("laps", 3, "How many.")
FLAGS(["program", "--laps=5"])
logging.debug("not shown")
print(FLAGS.laps)
