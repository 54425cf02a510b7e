"""Type hints. _forms holds what a subscript makes, and _classes the classes to inherit from."""

import sys

from typing._classes import Generic, NamedTuple, Protocol, TypedDict, is_typeddict, runtime_checkable
from typing._forms import (Annotated, Any, Callable, ForwardRef, Literal, NewType, Optional, ParamSpec, TypeVar, Union,
                           _Alias, _Form, _Nickname, _substitute)

TYPE_CHECKING = False
Text = str
AnyStr = TypeVar("AnyStr", bytes, str)

ClassVar, Final, Required, NotRequired, TypeGuard = [
    _Form(name, 1) for name in "ClassVar Final Required NotRequired TypeGuard".split()]
NoReturn, Never, Self, LiteralString, TypeAlias = [_Form(name, 0) for name in "NoReturn Never Self LiteralString TypeAlias".split()]
Concatenate = _Form("Concatenate")

List, Set, FrozenSet, Type = [_Nickname(name, f"builtins.{name.lower()}", 1) for name in "List Set FrozenSet Type".split()]
Dict, Tuple = _Nickname("Dict", "builtins.dict", 2), _Nickname("Tuple", "builtins.tuple")
Deque, Counter = _Nickname("Deque", "collections.deque", 1), _Nickname("Counter", "collections.Counter", 1)
DefaultDict = _Nickname("DefaultDict", "collections.defaultdict", 2)
OrderedDict, ChainMap = [_Nickname(name, f"collections.{name}", 2) for name in ("OrderedDict", "ChainMap")]
AbstractSet = _Nickname("AbstractSet", "collections.abc.Set", 1)
ContextManager = _Nickname("ContextManager", "contextlib.AbstractContextManager", 1)
Pattern, Match = _Nickname("Pattern", "re.Pattern", 1), _Nickname("Match", "re.Match", 1)


def _abstract(names: str, arity: int) -> list[_Nickname]:
    return [_Nickname(name, f"collections.abc.{name}", arity) for name in names.split()]


Hashable, Sized = _abstract("Hashable Sized", 0)
Iterable, Iterator, Reversible, Container, Collection = _abstract("Iterable Iterator Reversible Container Collection", 1)
Sequence, MutableSequence, MutableSet, KeysView, ValuesView = _abstract("Sequence MutableSequence MutableSet KeysView ValuesView", 1)
Mapping, MutableMapping, ItemsView = _abstract("Mapping MutableMapping ItemsView", 2)
(Generator,) = _abstract("Generator", 3)


class IO(Generic[AnyStr]):
    pass


class TextIO(IO[str]):
    pass


class BinaryIO(IO[bytes]):
    pass


def cast(typ: Any, val: Any) -> Any:
    return val


def final(f: Any) -> Any:
    f.__final__ = True
    return f


def no_type_check(arg: Any) -> Any:
    arg.__no_type_check__ = True
    return arg


def overload(func: Callable) -> Callable:
    def placeholder(*args: Any, **kwargs: Any) -> NoReturn:
        raise NotImplementedError("You should not call an overloaded function. A series of @overload-decorated functions "
                                  "outside a stub module should always be followed by an implementation that is not @overload-ed.")

    return placeholder


def assert_never(arg: Never, /) -> Never:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def get_origin(tp: Any) -> Any:
    if isinstance(tp, type(int | str)):
        return type(tp)
    if isinstance(tp, _Alias) and tp._form is Annotated:
        return Annotated
    return tp.__origin__ if isinstance(tp, (_Alias, _Nickname, type(list[int]))) else None


def get_args(tp: Any) -> tuple:
    if isinstance(tp, _Alias):
        return tp._written()
    return tp.__args__ if isinstance(tp, (type(list[int]), type(int | str))) else ()


def get_type_hints(obj: Any, globalns: dict | None = None, localns: dict | None = None,
                   include_extras: bool = False) -> dict[str, Any]:
    def resolve(hint: Any) -> Any:
        if isinstance(hint, (str, ForwardRef)):
            hint = eval(getattr(hint, "__forward_arg__", hint), scope, names)
            return type(None) if hint is None else _substitute(hint, resolve)
        if get_origin(hint) in (Annotated, Required, NotRequired) and not include_extras:
            return _substitute(hint.__args__[0], resolve)
        return None  # it stands, but its arguments may not

    hints = {}
    for owner in reversed(obj.__mro__) if isinstance(obj, type) else [obj]:
        source = getattr(owner, "__wrapped__", owner)
        module = sys.modules.get(getattr(source, "__module__", None) or source.__name__)
        scope = globalns or getattr(source, "__globals__", None) or getattr(module, "__dict__", {})
        names = localns or ({**vars(owner), **scope} if isinstance(owner, type) else scope)
        for name, hint in getattr(owner, "__annotations__", {}).items():
            hints[name] = _substitute(type(None) if hint is None else hint, resolve)
    return {} if getattr(obj, "__no_type_check__", False) else hints


__all__ = [name for name in list(globals()) if not name.startswith("_") and name != "sys"]
