"""Writes tests/images/files.json: small PNG and JPEG files, and what TensorFlow decodes them to."""

import base64
import io
import json
import pathlib

import numpy as np
import tensorflow as tf
from PIL import Image

y, x = np.mgrid[:5, :7]
RGBA = np.stack([60 + 9 * x, 40 + 8 * y + 5 * x, 200 - 7 * y, 255 - 30 * x], -1).astype("uint8")


def saved(mode, kind, **options):
    file = io.BytesIO()
    Image.fromarray(RGBA).convert(mode).save(file, kind, **options)
    return file.getvalue()


FILES = {f"{mode}.png": saved(mode, "PNG") for mode in ["1", "L", "LA", "P", "RGB", "RGBA"]} | {
    "clear-colour.png": saved("RGB", "PNG", transparency=(60, 40, 200)),
    "16-bit.png": tf.io.encode_png(RGBA[..., :3].astype("uint16") * 251).numpy(),
    "grey.jpg": saved("L", "JPEG", quality=95),
    "full.jpg": saved("RGB", "JPEG", quality=95, subsampling=0),
    "progressive.jpg": saved("RGB", "JPEG", quality=95, progressive=True),
}

cases = []
for name, file in FILES.items():
    # TensorFlow gives a 1-bit file an alpha of 1 in 255.
    counts = [0, 1, 3, 4] if name.endswith("png") and name != "1.png" else [0, 1, 3]
    decoded = {count: tf.io.decode_image(file, count).numpy() for count in counts}
    images = {count: [image.shape, base64.b64encode(image.tobytes()).decode()] for count, image in decoded.items()}
    cases.append({"name": name, "file": base64.b64encode(file).decode(), "images": images})
(pathlib.Path(__file__).parents[1] / "images/files.json").write_text(json.dumps(cases) + "\n")
