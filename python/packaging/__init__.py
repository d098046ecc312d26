"""Of this package, which comes with TensorFlow, lessons use only `version`."""
