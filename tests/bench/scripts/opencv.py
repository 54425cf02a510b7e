"""OpenCV's side of the rows on pictures, on one thread."""

import os
import zlib

import cv2
import numpy as np

import common
from common import Case


def planes(format: str, width: int, height: int) -> list[np.ndarray]:
    if format == "RGB":
        return [np.frombuffer(bytearray(common.noise(width * height * 3)), np.uint8).reshape(height, width, 3)]
    rows = np.frombuffer(bytearray(common.noise(width * height * 3 // 2)), np.uint8).reshape(-1, width)
    return [rows[:height], rows[height:].reshape(height // 2, width // 2, 2)]


def resize(format: str, width: int, height: int) -> Case:
    sources, outs = planes(format, 1920, 1080), planes(format, width, height)

    def run(times: int) -> None:
        for _ in range(times):
            for source, out in zip(sources, outs, strict=True):
                cv2.resize(source, out.shape[1::-1], out, interpolation=cv2.INTER_LINEAR)

    return run, lambda: zlib.crc32(b"".join(out.tobytes() for out in outs))


def decode(_grain: int) -> Case:
    file = np.fromfile(os.path.join(os.path.dirname(__file__), "1080p.jpg"), np.uint8)

    def run(times: int) -> None:
        for _ in range(times):
            cv2.imdecode(file, cv2.IMREAD_COLOR)

    return run, lambda: round(cv2.imdecode(file, cv2.IMREAD_GRAYSCALE)[0].mean() / 4)


cv2.setNumThreads(1)
common.serve({"resize": resize, "decode": decode})
