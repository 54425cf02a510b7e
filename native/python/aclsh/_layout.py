"""The non-contiguous finding.

A crop is an array whose rows are whole, but have gaps between them. That suits a 2D copy or a
copy of each row, so it is reported only when a plain copy takes its whole size.
"""

from __future__ import annotations

from aclsh import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REMEMBERED = 64

# By address: the size, the name, and the id of the owner, since the address may come to be another object's.
_crops: dict[int, tuple[int, str, int]] = {}


def note_layout(array: Any, address: int) -> None:
    _crops.pop(address, None)
    if array.flags.c_contiguous:
        return
    name = _native.variable(array)
    if not _has_whole_rows(array):
        _report(name)
        return
    _crops[address] = array.nbytes, name, id(_native.owner(address))
    for old in list(_crops)[:-_REMEMBERED]:
        _crops.pop(old, None)


def _has_whole_rows(array: Any) -> bool:
    return bool(array.ndim > 1 and array[0].flags.c_contiguous and array.strides[0] >= array[0].nbytes)


def check_crops(dst: int, src: int, count: int) -> None:
    for address in dst, src:
        size, name, owner = _crops.get(address, (-1, "", 0))
        if size == count and owner == id(_native.owner(address)):
            _report(name)


def _report(name: str) -> None:
    subject = f"`{name}`" if name else "the array"
    _native.report(
        "non-contiguous",
        f"{subject} is not contiguous, so the bytes at its address are not its elements in order",
        f"write `packed = np.ascontiguousarray({name or '...'})` first, and pass `packed`",
    )
