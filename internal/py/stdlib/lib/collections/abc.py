"""The abstract containers, with the methods that follow from the abstract ones."""

from abc import ABCMeta, abstractmethod
from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ABSENT = object()


class _Abstract(metaclass=ABCMeta):
    """A subclass names its abstract methods in needs. If it is structural, any class that has them all belongs to it."""

    __slots__ = ()
    __class_getitem__ = classmethod(type(list[int]))

    def __init_subclass__(cls, needs: str = "", structural: bool = False, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for name in needs.split():
            setattr(cls, name, abstractmethod(lambda self, *args: None))
        if structural:
            cls._shape = [*needs.split(), *[name for base in cls.__bases__ for name in getattr(base, "_shape", ())]]

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        for name in vars(cls).get("_shape", [None]):
            if next((vars(c)[name] for c in other.__mro__ if name in vars(c)), None) is None:
                return NotImplemented
        return True


class Hashable(_Abstract, needs="__hash__", structural=True):
    __slots__ = ()


class Callable(_Abstract, needs="__call__", structural=True):
    __slots__ = ()


class Sized(_Abstract, needs="__len__", structural=True):
    __slots__ = ()


class Container(_Abstract, needs="__contains__", structural=True):
    __slots__ = ()


class Iterable(_Abstract, needs="__iter__", structural=True):
    __slots__ = ()


class Reversible(Iterable, needs="__reversed__", structural=True):
    __slots__ = ()


class Collection(Sized, Iterable, Container, structural=True):
    __slots__ = ()


class Iterator(Iterable, needs="__next__", structural=True):
    __slots__ = ()

    def __iter__(self) -> Iterator:
        return self


class Generator(Iterator, needs="send throw", structural=True):
    __slots__ = ()

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        try:
            self.throw(GeneratorExit)
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError("generator ignored GeneratorExit")


class Sequence(Reversible, Collection, needs="__getitem__"):
    __slots__ = ()

    def __iter__(self) -> Iterator:
        at = 0
        while True:
            try:
                item = self[at]
            except IndexError:
                return
            yield item
            at += 1

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __reversed__(self) -> Iterator:
        return (self[at] for at in range(len(self) - 1, -1, -1))

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        for at in range(len(self))[start:stop]:
            if value in [self[at]]:
                return at
        raise ValueError

    def count(self, value: object) -> int:
        return list(self).count(value)


class MutableSequence(Sequence, needs="__setitem__ __delitem__ insert"):
    __slots__ = ()

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Iterable) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def __iadd__(self, values: Iterable) -> MutableSequence:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        for at, value in enumerate(list(reversed(self))):
            self[at] = value


def _comparison(test: Callable[[Set, Set], bool]) -> Callable:
    return lambda self, other: test(self, other) if isinstance(other, Set) else NotImplemented


def _algebra(members: Callable[[Set, Collection], list]) -> Callable:
    def operate(self: Set, other: Iterable) -> Set:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(members(self, other if isinstance(other, Set) else list(other)))

    return operate


def _outside(a: Iterable, b: Container) -> list:
    return [x for x in a if x not in b]


class Set(Collection):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, it: Iterable) -> Set:
        return cls(it)

    __eq__ = _comparison(lambda a, b: len(a) == len(b) and not _outside(a, b))
    __le__ = _comparison(lambda a, b: not _outside(a, b))
    __lt__ = _comparison(lambda a, b: len(a) < len(b) and not _outside(a, b))
    __ge__ = _comparison(lambda a, b: not _outside(b, a))
    __gt__ = _comparison(lambda a, b: len(a) > len(b) and not _outside(b, a))
    __and__ = __rand__ = _algebra(lambda a, b: [x for x in b if x in a])
    __or__ = __ror__ = _algebra(lambda a, b: [*a, *b])
    __xor__ = __rxor__ = _algebra(lambda a, b: _outside(a, b) + _outside(b, a))
    __sub__ = _algebra(_outside)
    __rsub__ = _algebra(lambda a, b: _outside(b, a))

    def isdisjoint(self, other: Iterable) -> bool:
        return not any(x in self for x in other)


class MutableSet(Set, needs="add discard"):
    __slots__ = ()

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        if (value := next(iter(self), _ABSENT)) is _ABSENT:
            raise KeyError
        self.discard(value)
        return value

    def clear(self) -> None:
        while len(self):
            self.pop()

    def _change(self, add: Iterable = (), discard: Iterable = ()) -> MutableSet:
        for value in list(discard):
            self.discard(value)
        for value in add:
            self.add(value)
        return self

    def __ior__(self, it: Iterable) -> MutableSet:
        return self._change(add=it)

    def __isub__(self, it: Iterable) -> MutableSet:
        return self._change(discard=it)

    def __iand__(self, it: Iterable) -> MutableSet:
        return self._change(discard=self - it)

    def __ixor__(self, it: Iterable) -> MutableSet:
        values = list(it)
        return self._change(_outside(values, self), self & values)


class MappingView(Sized):
    __slots__ = ("_mapping",)

    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()
    _from_iterable = set

    def __iter__(self) -> Iterator:
        yield from self._mapping

    def __contains__(self, key: object) -> bool:
        return key in self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()
    _from_iterable = set

    def __iter__(self) -> Iterator:
        return ((key, self._mapping[key]) for key in self._mapping)

    def __contains__(self, item: tuple) -> bool:
        key, value = item
        return value in [Mapping.get(self._mapping, key, _ABSENT)]


class ValuesView(MappingView, Collection):
    __slots__ = ()
    __contains__ = Sequence.__contains__

    def __iter__(self) -> Iterator:
        return (self._mapping[key] for key in self._mapping)


class Mapping(Collection, needs="__getitem__"):
    __slots__ = ()
    __reversed__ = None

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: object) -> bool:
        return Mapping.get(self, key, _ABSENT) is not _ABSENT

    def keys(self) -> KeysView:
        return KeysView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def __eq__(self, other: object) -> bool:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping, needs="__setitem__ __delitem__"):
    __slots__ = ()

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        if default is not _ABSENT and not Mapping.__contains__(self, key):
            return default
        return MutableSequence.pop(self, key)

    def popitem(self) -> tuple:
        if (key := next(iter(self), _ABSENT)) is _ABSENT:
            raise KeyError
        return key, MutableSequence.pop(self, key)

    def clear(self) -> None:
        while len(self):
            self.popitem()

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        pairs = [(key, other[key]) for key in other.keys()] if hasattr(other, "keys") else other
        for key, value in *pairs, *kwds.items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if (value := Mapping.get(self, key, _ABSENT)) is _ABSENT:
            value = self[key] = default
        return value


for _abstract, _members in {
    Sequence: [tuple, str, bytes, range, memoryview], MutableSequence: [list, bytearray, deque], Set: [frozenset],
    MutableSet: [set], Mapping: [type(vars(object))], MutableMapping: [dict], KeysView: [type({}.keys())],
    ItemsView: [type({}.items())], ValuesView: [type({}.values())],
}.items():
    for _member in _members:
        _abstract.register(_member)
