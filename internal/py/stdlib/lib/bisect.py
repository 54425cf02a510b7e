"""Searching sorted sequences."""

from _aclsh import make_builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence


def _first(a: Sequence, lo: int, hi: int | None, key: Callable | None, is_past: Callable[[Any], bool]) -> int:
    if lo < 0:
        raise ValueError("lo must be non-negative")
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        lo, hi = (lo, middle) if is_past(a[middle] if key is None else key(a[middle])) else (middle + 1, hi)
    return lo


def bisect_left(a: Sequence, x: Any, lo: int = 0, hi: int | None = None, *, key: Callable | None = None) -> int:
    return _first(a, lo, hi, key, lambda item: not item < x)


def bisect_right(a: Sequence, x: Any, lo: int = 0, hi: int | None = None, *, key: Callable | None = None) -> int:
    return _first(a, lo, hi, key, lambda item: x < item)


def insort_left(a: list, x: Any, lo: int = 0, hi: int | None = None, *, key: Callable | None = None) -> None:
    a.insert(bisect_left(a, x if key is None else key(x), lo, hi, key=key), x)


def insort_right(a: list, x: Any, lo: int = 0, hi: int | None = None, *, key: Callable | None = None) -> None:
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)


bisect, insort = bisect_right, insort_right


make_builtins()
