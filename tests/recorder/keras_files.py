"""Has real Keras save models in its three formats, and then open what the library wrote from them.

Usage: keras_files.py save FOLDER [layers|applications|fixtures]
       node tests/recorder/keras-files.mjs FOLDER
       keras_files.py open FOLDER
"""

import json
import logging
import sys
import warnings
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

import keras
import keras_file_models as models
import numpy as np
import tensorflow as tf

OPTIMIZERS = [
    "sgd",
    "rmsprop",
    "adam",
    "adamw",
    "adagrad",
    "adadelta",
    "adamax",
    "nadam",
    "lion",
    "ftrl",
]


def chosen(group):
    if group == "applications":
        return models.applications()
    if group == "fixtures":
        return [models.tangled(), models.custom(), models.trained("adam"), list(models.text_models())[1]]
    return [
        *models.layer_models(2),
        *models.text_models(),
        models.custom(),
        models.tangled(),
        *map(models.trained, OPTIMIZERS),
    ]


def described(value):
    value = np.asarray(value)
    elements = value.ravel().tolist() if value.dtype == object else value.astype(float).ravel().tolist()
    return {
        "shape": value.shape,
        "dtype": "string" if value.dtype == object else value.dtype.name,
        "values": elements,
    }


def first_output(model, arrays):
    tensors = [tf.constant(x) for x in arrays]
    for layer in model.layers:
        if getattr(layer, "stateful", False):
            layer.reset_state()
    return keras.tree.flatten(model(tensors if len(tensors) > 1 else tensors[0], training=False))[0].numpy()


def inner_output(model, layer):
    """What the layer gives in this model. A layer may have been called elsewhere too."""
    graph = getattr(model, "_functional", model)
    return next(node for nodes in graph._nodes_by_depth.values() for node in nodes if node.operation is layer).outputs


def save_h5(model, path):
    try:
        model.save(path)
    except TypeError as error:
        print(f"Keras cannot write {path}: {error}")
        path.unlink()


def save(folder, group="layers"):
    for name, model, arrays in chosen(group):
        if group != "applications":
            for weight in model.weights:
                if "float" in weight.dtype:
                    weight.assign(models.floats(*weight.shape) / 2 + ("variance" in weight.name))
        (folder / name).mkdir(parents=True, exist_ok=True)
        model.save(folder / name / "model.keras")
        model.save_weights(folder / name / "model.weights.h5")
        # An .h5 has no place for a vocabulary that was learned.
        if not name.startswith("adapted"):
            save_h5(model, folder / name / "model.h5")
        inner = model.layers[-2]
        case = {
            "inputs": [described(x) for x in arrays],
            "output": described(first_output(model, arrays)),
            "inner": inner.name,
            "innerOutput": described(first_output(keras.Model(model.inputs, inner_output(model, inner)), arrays)),
        }
        if model.compiled:
            model.train_on_batch(arrays[0], arrays[0][:, :2])
            case["afterStep"] = described(first_output(model, arrays))
        (folder / name / "case.json").write_text(json.dumps(case))


def check_written(path, case):
    arrays = [np.array(x["values"], x["dtype"].replace("string", "O")).reshape(x["shape"]) for x in case["inputs"]]
    if path.name.endswith(".weights.h5"):
        model = keras.models.load_model(path.with_name("model.keras"), models.CUSTOM_OBJECTS, safe_mode=False)
        model.set_weights([np.zeros_like(weight) for weight in model.get_weights()])
        model.load_weights(path)
    else:
        # Keras does not find these names in its own .h5 files either.
        names = {
            "mse": keras.losses.mean_squared_error,
            "mae": keras.losses.mean_absolute_error,
        }
        model = keras.models.load_model(path, models.CUSTOM_OBJECTS | (names if path.suffix == ".h5" else {}))
    np.testing.assert_allclose(first_output(model, arrays).ravel(), case["output"]["values"], 1e-3, 1e-5)
    if "afterStep" in case and path.suffix == ".keras":
        model.train_on_batch(arrays[0], arrays[0][:, :2])
        np.testing.assert_allclose(first_output(model, arrays).ravel(), case["afterStep"]["values"], 1e-5, 1e-6)


def open_written(folder):
    # Keras cannot open a .keras file, even its own, in which a nested model shares a layer with the outer one.
    paths = sorted(
        path for path in folder.glob("*/written.*") if path.parent.name != "tangled" or path.name == "written.h5"
    )
    failures = 0
    for path in paths:
        try:
            check_written(path, json.loads(path.with_name("case.json").read_text()))
        except Exception as error:  # noqa: BLE001 - every file gets its turn
            failures += 1
            text = " ".join(str(error).split())
            print(f"{path.relative_to(folder)}: {text[:150]} ... {text[-200:]}")
    print(f"{len(paths) - failures} passed, {failures} failed")
    sys.exit(bool(failures) or not paths)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    keras.utils.set_random_seed(1)
    {"save": save, "open": open_written}[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
