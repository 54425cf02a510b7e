"""The functions of aclx that work on Python's own objects."""

from __future__ import annotations

import _struct as struct

from aclsh import _memory, _table
from aclsh._values import abbreviate, is_index, real, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from aclsh._arguments import Call


_FORMATS = {
    "bool": "?", "int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I",
    "int64": "q", "uint64": "Q", "fp16": "e", "bf16": "H", "fp32": "f", "fp64": "d",
}  # fmt: skip
_FLOATS = ("fp16", "bf16", "fp32", "fp64")
_INFINITY = float("inf")


def _type(call: Call, number: int) -> str:
    if number not in _table.DATA_TYPES:
        raise ValueError(
            f"{call.row.name}: dtype {number} is not an aclDataType that holds one number, "
            "such as ACL_FLOAT (0) or ACL_INT32 (3)"
        )
    return _table.DATA_TYPES[number]


def read(call: Call, address: int, dtype: int, count: int) -> list[float]:
    name = _type(call, dtype)
    size = count * struct.calcsize(_FORMATS[name])
    if size > _memory.LARGEST or count != call.args[2]:
        raise ValueError(f"{call.row.name}: n is negative or too large")
    data = _memory.read(call, address, size, host_only=False)
    values = struct.unpack(f"<{count}{_FORMATS[name]}", data)
    if name == "bf16":  # the upper half of an fp32
        values = struct.unpack(f"<{count}f", struct.pack(f"<{count}I", *(bits << 16 for bits in values)))
    return list(values)


def write(call: Call, address: int, dtype: int, values: Any) -> None:
    name = _type(call, dtype)
    encode = _encode_float if name in _FLOATS else _encode_integer
    _memory.write(call, address, b"".join([encode(call, name, i, value) for i, value in enumerate(values)]))


def _encode_integer(call: Call, name: str, i: int, value: Any) -> bytes:
    if not is_index(value) and type_name(value) not in ("numpy.bool", "numpy.bool_"):
        raise TypeError(f"{call.row.name}: values[{i}] must be an int for {name}, not {type_name(value)}")
    number, size, signed = int(value), struct.calcsize(_FORMATS[name]), name.startswith("int")
    bits = 1 if name == "bool" else 8 * size - signed
    least, most = -(1 << bits) * signed, (1 << bits) - 1
    if not least <= number <= most:
        raise OverflowError(f"{call.row.name}: values[{i}] is {abbreviate(number)}, and {name} holds {least} to {most}")
    return number.to_bytes(size, "little", signed=signed)


def _encode_float(call: Call, name: str, i: int, value: object) -> bytes:
    number = real(value)
    if number is None:
        raise TypeError(f"{call.row.name}: values[{i}] must be a number that fits a float, not {type_name(value)}")
    if name == "bf16":
        return _encode_float(call, "fp32", i, _round_to_bf16(number))[2:]
    try:
        return bytes(struct.pack("<" + _FORMATS[name], number))
    except OverflowError:
        return bytes(struct.pack("<" + _FORMATS[name], number * _INFINITY))


def _round_to_bf16(number: float) -> float:
    """Rounds once, to nearest even. Going by way of fp32 would round twice."""
    import math

    if not math.isfinite(number):
        return number
    digits, least_exponent = 8, -125
    unit = math.ldexp(1, max(math.frexp(number)[1], least_exponent) - digits)
    return math.copysign(round(number / unit) * unit, number)


def findings(_: Call) -> object:
    from aclsh import _findings

    return _findings.so_far()


def skip(_: Call, reason: bytes) -> None:
    import unittest

    raise unittest.SkipTest(reason.decode("utf-8", "replace"))  # which pytest honours too


FUNCTIONS: dict[str, Callable[..., object]] = {f"aclx.{f.__name__}": f for f in (read, write, findings, skip)}
