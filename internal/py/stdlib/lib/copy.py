"""Shallow and deep copies."""

from _aclsh import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable


class Error(Exception):
    pass


error = Error
_UNCHANGING = {type(None), type(...), type(NotImplemented), bool, int, float, complex, str, bytes, range, property,
               type(len), type(lambda: None), type(list[int]), type(int | str)}
_FILLED = list, dict, set, bytearray  # made empty, and then given their contents
_FIXED = tuple, frozenset, int, float, complex, str, bytes  # made from their contents


def copy(x: Any) -> Any:
    kind = type(x)
    if kind in _UNCHANGING or kind in (tuple, frozenset, slice) or isinstance(x, type):
        return x
    if kind in _FILLED:
        return x.copy()
    return x.__copy__() if hasattr(kind, "__copy__") else _rebuild(x, lambda part: part, {})


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    kind = type(x)
    if kind in _UNCHANGING or isinstance(x, type):
        return x
    memo = {} if memo is None else memo
    if kind is tuple:
        items = [deepcopy(item, memo) for item in x]
        return x if all([a is b for a, b in zip(items, x)]) else tuple(items)
    if id(x) not in memo:
        memo[id(x)] = x.__deepcopy__(memo) if hasattr(kind, "__deepcopy__") else _rebuild(x, lambda p: deepcopy(p, memo), memo)
    return memo[id(x)]


def _rebuild(x: Any, clone: Callable[[Any], Any], memo: dict[int, Any]) -> Any:
    kind = type(x)
    if hasattr(x, "__self__") and hasattr(x, "__func__"):
        return kind(x.__func__, clone(x.__self__))
    if hasattr(x, "__reduce_ex__") or hasattr(x, "__reduce__"):
        recipe = x.__reduce_ex__(4) if hasattr(x, "__reduce_ex__") else x.__reduce__()
        if isinstance(recipe, str):
            return x
        make, args, state, items, pairs = (*recipe, None, None, None)[:5]
    else:
        make, args = _constructor(x)
        state = x.__getstate__() if hasattr(x, "__getstate__") else _state(x)
        items, pairs = x if isinstance(x, list) else None, x.items() if isinstance(x, dict) else None
    twin = memo[id(x)] = make(*map(clone, args))
    if state is not None:
        _restore(twin, clone(state))
    for item in items or ():
        twin.append(clone(item))
    for key, value in pairs or ():
        twin[clone(key)] = clone(value)
    return twin


def _constructor(x: Any) -> tuple[Callable, tuple]:
    """Returns a function that makes a twin of x without calling __init__, and its arguments."""
    kind = type(x)
    base = next(c for c in kind.__mro__ if "__module__" not in vars(c))  # the first that is built in
    if isinstance(x, BaseException):
        return kind, x.args
    if kind is slice:
        return kind, (x.start, x.stop, x.step)
    if base in (set, bytearray):
        return kind, (list(x),)
    if hasattr(x, "__getnewargs__"):
        args = x.__getnewargs__()
    elif base in _FIXED:
        args = (base(x),) if base not in (tuple, frozenset) else (list(x),)
    elif base in (object, list, dict):
        args = ()
    elif base.__name__ in ("lock", "generator", "module", "memoryview"):
        raise TypeError(f"cannot pickle '{base.__module__}.{base.__name__}' object".replace("builtins.", ""))
    else:
        unsupported(f"copying a '{kind.__name__}' object")
    return lambda *args: kind.__new__(kind, *args), args


def _state(x: Any) -> Any:
    slots = {name: getattr(x, name) for c in type(x).__mro__ for name, member in vars(c).items()
             if "__slots__" in vars(c) and type(member).__name__ == "member_descriptor" and hasattr(x, name)}
    attributes = dict(getattr(x, "__dict__", {})) or None
    return (attributes, slots) if slots else attributes


def _restore(twin: Any, state: Any) -> None:
    if hasattr(twin, "__setstate__"):
        return twin.__setstate__(state)
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if attributes:
        vars(twin).update(attributes)
    for name, value in slots.items():
        object.__setattr__(twin, name, value)
