"""Mappings that stand in front of dicts."""

from collections.abc import Iterable, Iterator, Mapping, MutableMapping

__name__ = "collections"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Front(MutableMapping):
    def __ior__(self, other: Mapping) -> _Front:
        self.update(other)
        return self

    def __or__(self, other: Mapping) -> _Front:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Mapping) -> _Front:
        return type(self)({**other, **self}) if isinstance(other, Mapping) else NotImplemented

    def __copy__(self) -> _Front:
        return self.copy()

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: Any = None) -> _Front:
        return cls(dict.fromkeys(iterable, value))


class UserDict(_Front):
    def __init__(self, dict: Mapping | Iterable | None = None, /, **kwargs: Any) -> None:
        self.data = {}
        self.update(dict or (), **kwargs)

    def __getitem__(self, key: Any) -> Any:
        return self.data[key] if key in self.data or not hasattr(type(self), "__missing__") else self.__missing__(key)

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def copy(self) -> UserDict:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), data=self.data.copy())
        return twin


class ChainMap(_Front):
    def __init__(self, *maps: MutableMapping) -> None:
        self.maps = list(maps) or [{}]

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def pop(self, key: Any, *default: Any) -> Any:
        if key not in self.maps[0] and not default:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key, *default)

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def popitem(self) -> tuple:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def __contains__(self, key: object) -> bool:
        return any(key in layer for layer in self.maps)

    def __iter__(self) -> Iterator:
        return iter({key: None for layer in reversed(self.maps) for key in layer})

    def __len__(self) -> int:
        return len(set().union(*self.maps))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.maps))})"

    def copy(self) -> ChainMap:
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    def new_child(self, m: MutableMapping | None = None, **kwargs: Any) -> ChainMap:
        child = type(self)({} if m is None else m, *self.maps)
        child.update(kwargs)
        return child

    @property
    def parents(self) -> ChainMap:
        return type(self)(*self.maps[1:])
