"""The subclasses of dict."""

from reprlib import recursive_repr

__name__ = "collections"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator, Mapping


class defaultdict(dict):
    __slots__ = ("default_factory",)

    def __new__(cls, *args: Any, **kwargs: Any) -> defaultdict:
        self = super().__new__(cls)
        self.default_factory = None
        return self

    def __init__(self, default_factory: Callable[[], Any] | None = None, /, *args: Any, **kwargs: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        super().__init__(*args, **kwargs)
        self.default_factory = default_factory

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"

    def copy(self) -> defaultdict:
        return type(self)(self.default_factory, self)

    def __or__(self, other: dict) -> defaultdict:
        return type(self)(self.default_factory, {**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: dict) -> defaultdict:
        return type(self)(self.default_factory, {**other, **self}) if isinstance(other, dict) else NotImplemented


class _View:
    """A view of an OrderedDict: a dict's view under another name."""

    def __init__(self, view: Iterable) -> None:
        self._view = view

    def __repr__(self) -> str:
        return f"o{self._view!r}"

    def __init_subclass__(cls, like: type) -> None:
        def forward(name: str) -> Callable:
            return lambda self, *args: getattr(self._view, name)(*[a._view if isinstance(a, _View) else a for a in args])

        for name in "iter reversed len contains eq ne lt le gt ge and rand or ror xor rxor sub rsub".split():
            if hasattr(like, f"__{name}__"):
                setattr(cls, f"__{name}__", forward(f"__{name}__"))
        cls.isdisjoint = forward("isdisjoint")


def _view_method(name: str) -> Callable[[dict], _View]:
    plain = getattr(dict, name)
    view = type(f"odict_{name}", (_View,), {"__module__": "builtins"}, like=type(plain({})))
    return lambda self: view(plain(self))


class OrderedDict(dict):
    keys, values, items = map(_view_method, ["keys", "values", "items"])

    def __init__(self, other: Mapping | Iterable = (), /, **kwargs: Any) -> None:
        OrderedDict.update(self, other, **kwargs)

    def update(self, other: Mapping | Iterable = (), /, **kwargs: Any) -> None:
        for key, value in dict(other, **kwargs).items():
            self[key] = value  # a subclass's __setitem__ sees every entry

    def move_to_end(self, key: Any, last: bool = True) -> None:
        moved = {key: dict.pop(self, key)}
        if not last:
            moved.update(dict.items(self))
            dict.clear(self)
        dict.update(self, moved)

    def popitem(self, last: bool = True) -> tuple:
        if not self:
            raise KeyError("dictionary is empty")
        key = next(reversed(self) if last else iter(self))
        return key, dict.pop(self, key)

    def copy(self) -> OrderedDict:
        return type(self)(self)

    @recursive_repr()
    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.items()) or ''})"

    def __eq__(self, other: object) -> bool:
        same = dict.__eq__(self, other)
        return list(self) == list(other) if same is True and isinstance(other, OrderedDict) else same

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __or__(self, other: dict) -> OrderedDict:
        return type(self)({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: dict) -> OrderedDict:
        return type(self)({**other, **self}) if isinstance(other, dict) else NotImplemented


def _combination(combine: Callable[[int, int], int]) -> tuple[Callable, Callable]:
    """Returns an operator on counters and its in-place form. Both keep only positive counts."""

    def in_place(self: Counter, other: Counter) -> Counter:
        for key in {**self, **other}:
            self[key] = combine(self[key], other.get(key, 0))
            if self[key] <= 0:
                del self[key]
        return self

    return lambda self, other: in_place(Counter(self), other) if isinstance(other, Counter) else NotImplemented, in_place


def _inclusion(test: Callable[[int, int], bool], strict: bool = False) -> Callable:
    def compare(self: Counter, other: Counter) -> bool:
        if not isinstance(other, Counter):
            return NotImplemented
        return all(test(self[key], other[key]) for key in {**self, **other}) and not (strict and self == other)

    return compare


class Counter(dict):
    __add__, __iadd__ = _combination(lambda a, b: a + b)
    __sub__, __isub__ = _combination(lambda a, b: a - b)
    __or__, __ior__ = _combination(max)
    __and__, __iand__ = _combination(min)
    __eq__ = _inclusion(lambda a, b: a == b)
    __le__, __lt__ = _inclusion(lambda a, b: a <= b), _inclusion(lambda a, b: a <= b, strict=True)
    __ge__, __gt__ = _inclusion(lambda a, b: a >= b), _inclusion(lambda a, b: a >= b, strict=True)

    def __init__(self, iterable: Iterable | None = None, /, **kwds: int) -> None:
        self.update(iterable, **kwds)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __pos__(self) -> Counter:
        return self + Counter()

    def __neg__(self) -> Counter:
        return Counter() - self

    def __repr__(self) -> str:
        try:
            counts = dict(self.most_common())
        except TypeError:
            counts = dict(self)
        return f"{type(self).__name__}({counts or ''})"

    @classmethod
    def fromkeys(cls, iterable: Iterable, v: Any = None) -> Counter:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def update(self, iterable: Iterable | None = None, /, **kwds: int) -> None:
        for key, n in _counts(iterable, kwds):
            self[key] = self[key] + n if key in self else n

    def subtract(self, iterable: Iterable | None = None, /, **kwds: int) -> None:
        for key, n in _counts(iterable, kwds):
            self[key] = self.get(key, 0) - n

    def most_common(self, n: int | None = None) -> list[tuple[Any, int]]:
        return sorted(self.items(), key=lambda item: item[1], reverse=True)[:n and max(n, 0)]

    def elements(self) -> Iterator:
        return (key for key, n in self.items() for _ in range(n))

    def total(self) -> int:
        return sum(self.values())

    def copy(self) -> Counter:
        return type(self)(self)


def _counts(source: Iterable | None, named: dict[str, int]) -> list[tuple[Any, int]]:
    if source is None:
        return list(named.items())
    return [*(source.items() if hasattr(source, "items") else [(key, 1) for key in source]), *named.items()]
