"""The operators as functions."""

from builtins import abs
from _aclsh import make_builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Sequence


def _define() -> None:
    """Defines the functions that only spell an operator, each under its plain and its special name."""
    arithmetic = {"add": "+", "sub": "-", "mul": "*", "matmul": "@", "truediv": "/", "floordiv": "//", "mod": "%",
                  "pow": "**", "lshift": "<<", "rshift": ">>", "and_": "&", "or_": "|", "xor": "^"}
    tests = {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">", "is_": "is", "is_not": "is not"}
    unary = {"neg": "-", "pos": "+", "inv": "~", "invert": "~", "not_": "not ", "truth": "not not "}
    made: dict[str, Callable] = {}
    exec("".join([*[f"def {name}(a, b, /): return a {sign} b\n" for name, sign in (arithmetic | tests).items()],
                  *[f"def i{name.rstrip('_')}(a, b, /): a {sign}= b; return a\n" for name, sign in arithmetic.items()],
                  *[f"def {name}(a, /): return {sign}a\n" for name, sign in unary.items()]]), globals(), made)
    for name, function in made.items():
        globals()[name] = globals()[f"__{name.rstrip('_')}__"] = function


_define()


def _sequence(a: Any) -> Any:
    if isinstance(a, dict) or not hasattr(type(a), "__getitem__"):
        raise TypeError(f"'{type(a).__name__}' object can't be concatenated")
    if type(a).__module__ == "numpy":
        raise TypeError("Concatenation operation is not implemented for NumPy arrays, use np.concatenate() instead")
    return a


def concat(a: Any, b: Any, /) -> Any:
    return _sequence(a) + b


def iconcat(a: Any, b: Any, /) -> Any:
    a = _sequence(a)
    a += b
    return a


__concat__, __iconcat__ = concat, iconcat


def index(a: Any, /) -> int:
    return range(a).stop


def contains(a: Any, b: Any, /) -> bool:
    return b in a


def getitem(a: Any, b: Any, /) -> Any:
    return a[b]


def setitem(a: Any, b: Any, c: Any, /) -> None:
    a[b] = c


def delitem(a: Any, b: Any, /) -> None:
    del a[b]


def call(obj: Callable, /, *args: Any, **kwargs: Any) -> Any:
    return obj(*args, **kwargs)


def countOf(a: Iterable, b: Any, /) -> int:
    return list(a).count(b)


def indexOf(a: Sequence, b: Any, /) -> int:
    for at, item in enumerate(a):
        if item is b or item == b:
            return at
    raise ValueError("sequence.index(x): x not in sequence")


class _Getter:
    def __init__(self, first: Any, /, *more: Any) -> None:
        self._keys = first, *more

    def __call__(self, obj: Any, /) -> Any:
        keys = self._keys
        return self._get(obj, keys[0]) if len(keys) == 1 else tuple([self._get(obj, key) for key in keys])

    def __repr__(self) -> str:
        return f"operator.{type(self).__name__}({', '.join(map(repr, self._keys))})"


class itemgetter(_Getter):
    _get = staticmethod(getitem)


class attrgetter(_Getter):
    def _get(self, obj: Any, path: str) -> Any:
        for name in path.split("."):
            obj = getattr(obj, name)
        return obj


class methodcaller:
    def __init__(self, name: str, /, *args: Any, **kwargs: Any) -> None:
        self._name, self._args, self._kwargs = name, args, kwargs

    def __call__(self, obj: Any, /) -> Any:
        return getattr(obj, self._name)(*self._args, **self._kwargs)

    def __repr__(self) -> str:
        parts = [*map(repr, (self._name, *self._args)), *[f"{name}={v!r}" for name, v in self._kwargs.items()]]
        return f"operator.methodcaller({', '.join(parts)})"


make_builtins()
