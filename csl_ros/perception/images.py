"""Image messages as arrays. The messages may be those of rclpy or of rosbags."""

from typing import Any

import cv2
import numpy as np

from csl_ros.errors import InputError

# The type of a channel, the channels of a pixel, and the conversion to RGB.
_COLOR_ENCODINGS = {
    "rgb8": ("u1", 3, None),
    "bgr8": ("u1", 3, cv2.COLOR_BGR2RGB),
    "rgba8": ("u1", 4, cv2.COLOR_RGBA2RGB),
    "bgra8": ("u1", 4, cv2.COLOR_BGRA2RGB),
    "rgb16": ("u2", 3, None),
    "bgr16": ("u2", 3, cv2.COLOR_BGR2RGB),
    "mono8": ("u1", 1, cv2.COLOR_GRAY2RGB),
    "uyvy": ("u1", 2, cv2.COLOR_YUV2RGB_UYVY),
    "yuv422": ("u1", 2, cv2.COLOR_YUV2RGB_UYVY),
    "yuyv": ("u1", 2, cv2.COLOR_YUV2RGB_YUY2),
    "yuv422_yuy2": ("u1", 2, cv2.COLOR_YUV2RGB_YUY2),
    # OpenCV names a Bayer pattern from its second row and column.
    "bayer_rggb8": ("u1", 1, cv2.COLOR_BayerBG2RGB),
    "bayer_bggr8": ("u1", 1, cv2.COLOR_BayerRG2RGB),
    "bayer_gbrg8": ("u1", 1, cv2.COLOR_BayerGR2RGB),
    "bayer_grbg8": ("u1", 1, cv2.COLOR_BayerGB2RGB),
}
_DEPTH_ENCODINGS = {"32FC1": ("f4", 1.0), "16UC1": ("u2", 0.001)}


def read_color(image: Any) -> np.ndarray:
    """RGB bytes, from an `Image` or a `CompressedImage`."""
    if not hasattr(image, "encoding"):
        return _decompress(image)
    kind, channels, conversion = _look_up("image", image.encoding, _COLOR_ENCODINGS)
    pixels = _pixels(image, kind, channels)
    if channels == 2 and image.width % 2:
        raise InputError(f"a {image.encoding} image needs an even width, not {image.width}")
    pixels = np.ascontiguousarray(pixels >> 8 if kind == "u2" else pixels, np.uint8)
    return pixels if conversion is None else cv2.cvtColor(pixels, conversion)


def read_depth(image: Any) -> np.ndarray:
    """Metres along the optical axis, and NaN where nothing was measured."""
    kind, unit = _look_up("depth", image.encoding, _DEPTH_ENCODINGS)
    depth = _pixels(image, kind, 1)[..., 0] * np.float32(unit)
    depth[(depth <= 0) | np.isinf(depth)] = np.nan
    return depth


def _look_up(what: str, encoding: str, known: dict[str, Any]) -> Any:
    if encoding not in known:
        raise InputError(f"unknown {what} encoding {encoding!r}: use one of {', '.join(known)}")
    return known[encoding]


def _pixels(image: Any, kind: str, channels: int) -> np.ndarray:
    dtype = np.dtype(kind).newbyteorder(">" if image.is_bigendian else "<")
    pixel, name = channels * dtype.itemsize, f"{image.width}x{image.height} {image.encoding} image"
    if not image.width or not image.height:
        raise InputError(f"the {name} is empty")
    if image.step < image.width * pixel:
        raise InputError(f"the {name} has step {image.step}; a row takes {image.width * pixel}")
    if len(image.data) < (size := image.step * image.height):
        raise InputError(f"the {name} is truncated: {len(image.data)} bytes of {size}")
    shape, strides = (image.height, image.width, channels), (image.step, pixel, dtype.itemsize)
    return np.ndarray(shape, dtype, image.data, strides=strides)


def decode(data: Any) -> np.ndarray | None:
    """RGB from the bytes of a JPEG or PNG, or None if they are not a whole one."""
    try:
        pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        return None
    return None if pixels is None else cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)


def _decompress(image: Any) -> np.ndarray:
    pixels = decode(image.data)
    if pixels is None:
        size = len(image.data)
        raise InputError(
            f"the compressed image ({image.format!r}, {size} bytes) is no whole JPEG or PNG"
        )
    return pixels
