"""Prints OpenCV's results for seeded cases, for opencv_test.go.

    python3 opencv.py [CASES [KEPT_BYTES]] > opencv.txt

A stored line holds the operation, its arguments, the channels, the input's and
the output's sides, and the output in base64. Of a large output it holds only
every n-th byte, where n is the field before.
"""

import base64
import random
import sys

import cv2
import numpy as np

KEPT_BYTES = 600


def noise(width: int, height: int, channels: int) -> np.ndarray:
    """Returns the same pixels as noise in opencv_test.go."""
    x = np.arange(width * height * channels, dtype=np.uint32) * np.uint32(2654435761)
    x = (x ^ (x >> 15)) * np.uint32(2246822519)
    return (x >> 24).astype(np.uint8).reshape(height, width, channels)


def store(operation: str, source: np.ndarray, result: np.ndarray, kept: int) -> None:
    step = (result.size // kept) | 1
    sides = (*source.shape[::-1], result.shape[1], result.shape[0])
    print(operation, *sides, step, base64.b64encode(result.ravel()[::step].tobytes()).decode())


def outputs(cases: int = 60, kept: int = KEPT_BYTES) -> None:
    print("# Written by opencv.py with OpenCV", cv2.__version__)
    draw = random.Random(15).randint
    sizes = [(1920, 1080, 224, 224), (1920, 1080, 960, 540), (10, 6, 160, 96), (640, 384, 20, 12), (33, 7, 33, 19)]
    for most_in, most_out in [(64, 24)] * (cases // 2) + [(2000, 1400)] * (cases // 4) + [(40, 600)] * (cases // 4):
        sizes.append((draw(10, most_in), draw(6, most_in), draw(10, most_out), draw(6, most_out)))
    for i, (width, height, *to) in enumerate(sizes):
        source = noise(width, height, 1 + i % 4)
        store("bilinear 0", source, cv2.resize(source, to, interpolation=cv2.INTER_LINEAR), kept)
        if i % 3 == 0:
            store("nearest 0", source, cv2.resize(source, to, interpolation=cv2.INTER_NEAREST), kept)
    source = noise(5, 4, 3)
    for kind, flag in enumerate([cv2.BORDER_CONSTANT, cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT, cv2.BORDER_REFLECT_101]):
        store(f"border {kind}", source, cv2.copyMakeBorder(source, 1, 2, 3, 11, flag, value=(10, 20, 30)), kept)
    source = noise(37, 22, 1)
    store("pyramid 0", source, cv2.pyrDown(source), kept)
    source = noise(16, 12, 3)
    store("to-yuv 0", source, cv2.cvtColor(source, cv2.COLOR_RGB2YCrCb)[:, :, [0, 2, 1]], kept)
    store("to-rgb 0", source, cv2.cvtColor(source[:, :, [0, 2, 1]], cv2.COLOR_YCrCb2RGB), kept)


if __name__ == "__main__":
    outputs(*map(int, sys.argv[1:]))
