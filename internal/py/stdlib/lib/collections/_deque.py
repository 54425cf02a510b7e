"""The double-ended queue."""

from _aclsh import new_queue
from reprlib import recursive_repr

__name__ = "collections"  # where its classes say they come from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator


def _comparison(test: Callable[[list, list], bool]) -> Callable:
    return lambda self, other: test(self._items, other._items) if isinstance(other, deque) else NotImplemented


class deque:
    __slots__ = "_items", "_maxlen", "_changes"
    __class_getitem__ = classmethod(type(list[int]))
    __eq__, __lt__, __le__, __gt__, __ge__ = map(_comparison, [list.__eq__, list.__lt__, list.__le__, list.__gt__, list.__ge__])

    def __new__(cls, *args: Any, **kwargs: Any) -> deque:
        self = super().__new__(cls)
        self._items, self._maxlen, self._changes = new_queue(), None, 0
        return self

    def __init__(self, iterable: Iterable = (), maxlen: int | None = None) -> None:
        if maxlen is not None and not isinstance(maxlen, int):
            raise TypeError("an integer is required")
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self._items, self._maxlen = new_queue(), maxlen
        deque.extend(self, iterable)

    @property
    def maxlen(self) -> int | None:
        return self._maxlen

    @recursive_repr("[...]")
    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._items!r}{'' if self._maxlen is None else f', maxlen={self._maxlen}'})"

    def __reduce__(self) -> tuple:
        return type(self), (self._items, self._maxlen), getattr(self, "__dict__", None)

    def copy(self) -> deque:
        return type(self)(self._items, self._maxlen)

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, value: object) -> bool:
        return value in self._items

    def __iter__(self) -> Iterator:
        return self._walk(iter(self._items), self._changes)

    def __reversed__(self) -> Iterator:
        return self._walk(reversed(self._items), self._changes)

    def _walk(self, items: Iterator, changes: int) -> Iterator:
        for item in items:
            if changes != self._changes:
                break
            yield item
        if changes != self._changes:
            raise RuntimeError("deque mutated during iteration")

    def _position(self, index: int) -> int:
        if not hasattr(index, "__index__"):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        if not -len(self._items) <= index < len(self._items):
            raise IndexError("deque index out of range")
        return index

    def __getitem__(self, index: int) -> Any:
        return self._items[self._position(index)]

    def __setitem__(self, index: int, value: Any) -> None:
        self._items[self._position(index)] = value

    def __delitem__(self, index: int) -> None:
        self._take(self._position(index))

    def _take(self, index: int) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        self._changes += 1
        return self._items.pop(index)

    def _grew(self, overflow_at: int) -> None:
        self._changes += 1
        if self._maxlen is not None and len(self._items) > self._maxlen:
            self._items.pop(overflow_at)

    def append(self, x: Any, /) -> None:
        self._items.append(x)
        self._grew(0)

    def appendleft(self, x: Any, /) -> None:
        self._items.insert(0, x)
        self._grew(-1)

    def insert(self, i: int, x: Any, /) -> None:
        if len(self._items) == self._maxlen:
            raise IndexError("deque already at its maximum size")
        self._items.insert(i, x)
        self._changes += 1

    def extend(self, iterable: Iterable, /) -> None:
        for x in list(self) if iterable is self else iterable:
            deque.append(self, x)

    def extendleft(self, iterable: Iterable, /) -> None:
        for x in list(self) if iterable is self else iterable:
            deque.appendleft(self, x)

    def pop(self) -> Any:
        return self._take(-1)

    def popleft(self) -> Any:
        return self._take(0)

    def count(self, x: Any, /) -> int:
        return self._items.count(x)

    def index(self, x: Any, start: int = 0, stop: int | None = None, /) -> int:
        if x not in self._items[start:stop]:
            raise ValueError(f"{x!r} is not in deque")
        return self._items.index(x, start)

    def remove(self, value: Any, /) -> None:
        self._take(self.index(value))

    def _become(self, items: list) -> None:
        self._items[:] = items
        self._changes += 1

    def clear(self) -> None:
        self._become([])

    def reverse(self) -> None:
        self._become(self._items[::-1])

    def rotate(self, n: int = 1, /) -> None:
        cut = -n % (len(self._items) or 1)
        self._become(self._items[cut:] + self._items[:cut])

    def __iadd__(self, other: Iterable) -> deque:
        self.extend(other)
        return self

    def __add__(self, other: deque) -> deque:
        if not isinstance(other, deque):
            raise TypeError(f'can only concatenate deque (not "{type(other).__name__}") to deque')
        return self.copy().__iadd__(other)

    def __mul__(self, n: int) -> deque:
        return type(self)(self._items * n, self._maxlen)

    __rmul__ = __mul__

    def __imul__(self, n: int) -> deque:
        self._become((self * n)._items)
        return self
