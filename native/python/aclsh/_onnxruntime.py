"""Finds ONNX Runtime's library in this Python's packages, without importing them."""

import os
import sys

VARIABLE = "ACLSH_ONNXRUNTIME"


def announce() -> bool:
    """Names the library in the environment, unless the user has named one. Returns whether it did."""
    if os.environ.get(VARIABLE):
        return False
    for entry in sys.path:
        try:
            folder = os.path.abspath(os.path.join(entry, "onnxruntime", "capi"))
            names = sorted(os.listdir(folder))
        except (OSError, TypeError):
            continue
        for name in names:
            if name.startswith("libonnxruntime.so"):
                os.putenv(VARIABLE, os.path.join(folder, name))
                return True
    return False
