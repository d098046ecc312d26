"""What TensorFlow has and tensorscope lacks, but that lessons import at their top and may never use."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

_NO_DOWNLOADS = "Python has no network here. Read a local file with numpy.load, or a model with keras.models.load_model"
_NO_IMAGE_FOLDERS = "Read images with tf.io.read_file and tf.io.decode_image, in a tf.data.Dataset"
_NO_ESTIMATORS = "Use Keras"

MODULES = {
    "compat.v1.contrib.learn": _NO_ESTIMATORS,
    "compat.v1.examples.tutorials.mnist.input_data": _NO_DOWNLOADS,
    "keras.applications": _NO_DOWNLOADS,
    "keras.mixed_precision": "Give a layer its dtype",
    "keras.preprocessing.image": _NO_IMAGE_FOLDERS,
    "python.client.timeline": "Use sess.profile",
    "python.debug": "Use the playground, which shows every value",
}
"""Whatever is in these can be imported, and raises when it is used. Each has its way out."""

NAMES = {
    "keras.preprocessing.image_dataset_from_directory": _NO_IMAGE_FOLDERS,
    **{
        f"keras.utils.{name}": _NO_IMAGE_FOLDERS
        for name in ("array_to_img", "image_dataset_from_directory", "img_to_array", "load_img")
    },
    "keras.utils.plot_model": "Use model.summary(), or the playground's drawing",
    "keras.utils.text_dataset_from_directory": "Read texts with tf.data.TextLineDataset",
}


def is_module(path: str) -> bool:
    # Each family of models has a module in lower case, such as `vgg16`.
    is_family = re.fullmatch(r"keras\.applications\.[a-z]\w*", path) is not None
    return is_family or any(f"{known}.".startswith(f"{path}.") for known in MODULES)


def refusing(path: str) -> Callable[..., NoReturn] | None:
    """A function that says what is lacking, if the path is one of these."""
    advice = NAMES.get(path, next((text for known, text in MODULES.items() if path.startswith(f"{known}.")), None))
    if advice is None:
        return None

    def refuse(*_args: Any, **_kwargs: Any) -> NoReturn:
        raise NotImplementedError(f"tensorscope lacks tf.{path.removeprefix('compat.v1.')}. {advice}")

    return refuse
