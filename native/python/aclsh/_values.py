"""Questions about the program's values, asked without importing numpy."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def type_name(value: object) -> str:
    """Names a type as CPython's own messages do."""
    kind = type(value)
    return f"numpy.{kind.__name__}" if kind.__module__ == "numpy" else kind.__name__


def abbreviate(number: int) -> str:
    bits = number.bit_length()
    return f"a number of {bits} bits" if bits > 256 else str(int(number))


def is_array(value: object) -> bool:
    return isinstance(value, getattr((sys.modules or {}).get("numpy"), "ndarray", ()))


def is_index(value: Any) -> bool:
    """Reports whether a value can stand for an int, as numpy's integers can."""
    try:
        type(value).__index__(value)
    except (AttributeError, TypeError):
        return False
    return True


def real(value: Any) -> float | None:
    """Returns the value of any real number that fits a float."""
    try:
        return float(value) if hasattr(type(value), "__float__") or is_index(value) else None
    except (TypeError, ValueError, OverflowError):
        return None


def contiguous_bytes(value: Any) -> bytes | None:
    """Returns a copy of a buffer whose bytes lie in order."""
    try:
        with memoryview(value) as view:
            return view.tobytes() if view.c_contiguous else None
    except (TypeError, ValueError):
        return None
