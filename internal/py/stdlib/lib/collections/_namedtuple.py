"""Tuples with named fields."""

import sys
from keyword import iskeyword

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable


def _complaint(name: str, earlier: list[str] | None) -> str | None:
    """Returns what is wrong with the name of a field, or of the type if earlier is None."""
    if not name.isidentifier():
        return "Type names and field names must be valid identifiers"
    if iskeyword(name):
        return "Type names and field names cannot be a keyword"
    if earlier is not None and name.startswith("_"):
        return "Field names cannot start with an underscore"
    return "Encountered duplicate field name" if name in (earlier or ()) else None


class _Field:
    def __init__(self, index: int) -> None:
        self._index, self.__doc__ = index, f"Alias for field number {index}"

    def __get__(self, instance: tuple | None, owner: type | None = None) -> Any:
        return self if instance is None else tuple.__getitem__(instance, self._index)

    def __set__(self, instance: tuple, value: Any) -> None:
        raise AttributeError("can't set attribute")


def _make(cls: type, iterable: Iterable) -> tuple:
    made = tuple.__new__(cls, iterable)
    if len(made) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(made)}")
    return made


def _replace(self: tuple, /, **changes: Any) -> tuple:
    if unknown := [name for name in changes if name not in self._fields]:
        raise ValueError(f"Got unexpected field names: {unknown!r}")
    return self._make({**_asdict(self), **changes}.values())


def _asdict(self: tuple) -> dict[str, Any]:
    return dict(zip(self._fields, self))


def _repr(self: tuple) -> str:
    return f"{type(self).__name__}({', '.join([f'{name}={v!r}' for name, v in zip(self._fields, self)])})"


def namedtuple(typename: str, field_names: str | Iterable[str], *, rename: bool = False, defaults: Iterable | None = None,
               module: str | None = None) -> type:
    if problem := _complaint(typename, None):
        raise ValueError(f"{problem}: {typename!r}")
    fields: list[str] = []
    for name in field_names.replace(",", " ").split() if isinstance(field_names, str) else map(str, field_names):
        if (problem := _complaint(name, fields)) and not rename:
            raise ValueError(f"{problem}: {name!r}")
        fields.append(f"_{len(fields)}" if problem else name)
    defaults = () if defaults is None else tuple(defaults)
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")

    # A real function binds its arguments quickly, and complains in the usual words.
    listed = ", ".join(fields) + "," * (len(fields) == 1)
    new = eval(f"lambda _cls, {listed}: _new(_cls, ({listed}))", {"_new": tuple.__new__})
    new.__name__, new.__qualname__, new.__defaults__ = "__new__", f"{typename}.__new__", defaults or None
    return type(typename, (tuple,), {
        "__module__": module or sys._getframe(1).f_globals.get("__name__", "__main__"), "__doc__": f"{typename}({listed})",
        "__slots__": (), "__new__": new, "__repr__": _repr, "__getnewargs__": lambda self: tuple(self),
        "__match_args__": tuple(fields), "_fields": tuple(fields), "_make": classmethod(_make), "_replace": _replace,
        "_asdict": _asdict, "_field_defaults": dict(zip(fields[len(fields) - len(defaults):], defaults)),
        **{name: _Field(i) for i, name in enumerate(fields)},
    })
