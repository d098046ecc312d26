"""tf.image: filtered resizing, geometry, colours and seeded random changes."""

import itertools


def cases(r):
    def image(*shape):
        return abs(r.floats(list(shape or [4, 5, 3]))) % 1

    def photo():
        return r.ints([4, 5, 3], "uint8", 0, 256)

    values = r.using(gradients=False)
    methods = ["bilinear", "bicubic", "lanczos3", "lanczos5", "gaussian", "mitchellcubic"]
    for method, size, antialias in itertools.product(methods, [[3, 13], [10, 2]], [False, True]):
        r.op("image.resize", r.floats([2, 7, 6, 2]), size, method, antialias=antialias)
    for size in [[3, 13], [1, 1], [14, 4]]:
        values.op("image.resize", r.floats([7, 6, 2]), size, "area")
        for corners in [False, True]:
            r.op("compat.v1.image.resize_bicubic", r.floats([1, 7, 6, 2]), size, corners)
            values.op("compat.v1.image.resize_area", r.floats([1, 7, 6, 2]), size, corners)
    r.op("image.resize", photo(), [2, 3], "lanczos3", antialias=True)
    r.refused("image.resize", image(), [0, 3], "bicubic")
    r.op("image.resize_with_pad", image(), 7, 4)
    for shape in [[4, 5, 3], [2, 4, 5, 3]]:
        for name in ["flip_left_right", "flip_up_down", "transpose", "per_image_standardization", "total_variation"]:
            r.op("image." + name, image(*shape))
        for k in [0, 1, 2, -1]:
            r.op("image.rot90", image(*shape), k)
        r.op("image.central_crop", image(*shape), 0.5)
        r.op("image.crop_to_bounding_box", image(*shape), 1, 2, 2, 3)
        r.op("image.pad_to_bounding_box", image(*shape), 1, 2, 6, 7)
        r.op("image.resize_with_crop_or_pad", image(*shape), 7, 2)
        for seed in [[1, 2], [3, 4], [5, 6]]:
            values.op("image.stateless_random_flip_left_right", image(*shape), seed)
    r.refused("image.crop_to_bounding_box", image(), 3, 0, 2, 3)
    r.refused("image.pad_to_bounding_box", image(), 1, 0, 4, 5)
    r.refused("image.flip_left_right", image(4, 5))
    r.refused("image.rgb_to_hsv", image(4, 5, 2))
    r.refused("image.stateless_random_crop", image(), [5, 5, 3], [1, 2])
    for name in ["rgb_to_grayscale", "rgb_to_hsv", "hsv_to_rgb", "rgb_to_yuv", "yuv_to_rgb"]:
        values.op("image." + name, image())
    r.op("image.grayscale_to_rgb", image(2, 2, 1))
    r.op("image.rgb_to_grayscale", photo())
    for dtype in ["float32", "uint16", "int8"]:
        r.op("image.convert_image_dtype", photo(), dtype)
    values.op("image.convert_image_dtype", r.floats([9]), "uint8", True)
    for name in ["brightness", "contrast", "gamma", "saturation", "hue"]:
        values.op("image.adjust_" + name, image(), 0.3)
        values.op("image.adjust_" + name, photo(), 0.37)
    values.op("image.stateless_random_crop", image(), [2, 2, 3], [1, 2])
    for name in ["brightness", "hue"]:
        values.op("image.stateless_random_" + name, image(), 0.4, [1, 2])
    for name in ["contrast", "saturation"]:
        values.op("image.stateless_random_" + name, image(), 0.5, 2.5, [1, 2])
