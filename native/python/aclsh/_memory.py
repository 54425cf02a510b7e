"""Checked access to memory, for the calls that have no return code.

When the checker refuses a range, its finding says why. The program then goes on with
zeros, so that the rest of it is checked too.
"""

from __future__ import annotations

from aclsh import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from aclsh._arguments import Call


LARGEST = (1 << 63) - 1
_MOST_ZEROS = 16 << 20  # a larger size that is refused is probably wild, and raises an exception


def _check_arguments(call: Call, address: int, size: int) -> None:
    """Refuses what is no range at all, which earns no finding."""
    if size > LARGEST:
        raise call.failure("the size is negative or too large")
    if address == 0 and size > 0:
        raise call.failure("the pointer is null; did its allocation fail?")


def _tolerate(call: Call, size: int, refusal: ValueError) -> None:
    if size > _MOST_ZEROS:
        raise call.failure(refusal) from None


def reachable(call: Call, address: int, size: int, *, host_only: bool) -> bool:
    _check_arguments(call, address, size)
    try:
        if size > 0:
            _native.check(address, size, host_only)
    except ValueError as refusal:
        _tolerate(call, size, refusal)
        return False
    return size > 0


def read(call: Call, address: int, size: int, *, host_only: bool) -> bytes:
    if reachable(call, address, size, host_only=False):
        try:
            return _native.read(address, size, host_only)
        except ValueError as refusal:
            _tolerate(call, size, refusal)
    return bytes(size)


def write(call: Call, address: int, data: bytes) -> None:
    _check_arguments(call, address, len(data))
    try:
        if data:
            _native.write(address, data)
    except ValueError as refusal:
        _tolerate(call, len(data), refusal)
