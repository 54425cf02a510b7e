"""acl.util. The extension takes the addresses themselves, in loans.c."""

from __future__ import annotations

from aclsh import _memory, _native, _threads
from aclsh._values import is_array, is_index, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from aclsh._arguments import Call


_NUMPY_TYPES = "?bBhHiIlLqQfdgFDG" + "-" * 6 + "e"  # by type number, less objects, strings and dates


def bytes_to_ptr(call: Call, data: object) -> int:
    if not isinstance(data, bytes):
        raise call.wrong_value("data", "bytes", data)
    return _native.lend(data)


def _array(call: Call, array: Any) -> Any:
    if not is_array(array):
        raise call.wrong_value("array", "a numpy array", array)
    return array


def numpy_to_ptr(call: Call, array: object) -> int:
    return _native.lend(_array(call, array))


def numpy_contiguous_to_ptr(call: Call, array: object) -> tuple[int, object]:
    packed = _array(call, array)
    if not packed.flags.c_contiguous:
        packed = packed.copy()
    return _native.lend(packed), packed


def ptr_to_bytes(call: Call, address: int, size: int) -> bytes:
    return _memory.read(call, address, size, host_only=True)


class _Window:
    """The base of an array over memory that numpy does not own."""

    def __init__(self, address: int, shape: tuple[int, ...], type_code: str) -> None:
        self.__array_interface__ = {"version": 3, "data": (address, False), "shape": shape, "typestr": type_code}
        self.owner = _native.owner(address)  # if the bytes are a Python object's, they must outlive the array


def ptr_to_numpy(call: Call, address: int, shape: Any, type_number: int) -> object:
    import numpy as np

    if not isinstance(shape, tuple):
        raise call.wrong_type("shape", "a tuple", shape)
    for length in shape:
        if not is_index(length):
            raise TypeError(f"'{type_name(length)}' object cannot be interpreted as an integer")
    if not 0 <= type_number < len(_NUMPY_TYPES):
        raise ValueError(f"{type_number} is not a numpy type number")
    if _NUMPY_TYPES[type_number] == "-":
        raise ValueError(f"{call.row.name}: numpy type number {type_number} does not stand for plain numbers")
    shape, dtype = tuple(map(int, shape)), np.dtype(_NUMPY_TYPES[type_number])
    size = dtype.itemsize
    for length in shape:
        if length < 0:
            raise ValueError("negative dimensions are not allowed")
        size *= length
    if _memory.reachable(call, address, size, host_only=True):
        return np.asarray(_Window(address, shape, dtype.str))
    return np.zeros(shape, dtype)


FUNCTIONS: dict[str, Callable[..., object]] = {
    f"acl.util.{function.__name__}": function
    for function in (
        bytes_to_ptr,
        numpy_to_ptr,
        numpy_contiguous_to_ptr,
        ptr_to_bytes,
        ptr_to_numpy,
        _threads.start_thread,
        _threads.stop_thread,
    )
}
