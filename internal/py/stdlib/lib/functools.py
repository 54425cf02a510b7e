"""Tools for functions."""

from _aclsh import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")
WRAPPER_UPDATES = ("__dict__",)
_ABSENT = object()


def update_wrapper(wrapper: Callable, wrapped: Callable, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
                   updated: Iterable[str] = WRAPPER_UPDATES) -> Callable:
    for name in assigned:
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Callable, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES) -> Callable:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def reduce(function: Callable[[Any, Any], Any], iterable: Iterable, initial: Any = _ABSENT, /) -> Any:
    result = initial
    for item in iterable:
        result = item if result is _ABSENT else function(result, item)
    if result is _ABSENT:
        raise TypeError("reduce() of empty iterable with no initial value")
    return result


class partial:
    __slots__ = "func", "args", "keywords", "__dict__"
    __class_getitem__ = classmethod(type(list[int]))

    def __new__(cls, func: Callable, /, *args: Any, **keywords: Any) -> partial:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        if type(func) is partial and not vars(func):
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self = super().__new__(cls)
        self.func, self.args, self.keywords = func, args, keywords
        return self

    def __getnewargs__(self) -> tuple:
        return (self.func,)

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **self.keywords | keywords)

    def __repr__(self) -> str:
        parts = [*map(repr, (self.func, *self.args)), *[f"{name}={v!r}" for name, v in self.keywords.items()]]
        return f"{'functools.partial' if type(self) is partial else type(self).__name__}({', '.join(parts)})"


class partialmethod:
    def __init__(self, func: Callable, /, *args: Any, **keywords: Any) -> None:
        self.func, self.args, self.keywords = func, args, keywords

    def __get__(self, instance: object, owner: type | None = None) -> Callable:
        bound = self.func.__get__(instance, owner) if hasattr(self.func, "__get__") else self.func
        if bound is not self.func:
            return partial(bound, *self.args, **self.keywords)

        def method(receiver: object, /, *args: Any, **keywords: Any) -> Any:
            return bound(receiver, *self.args, *args, **self.keywords | keywords)

        return method.__get__(instance, owner)


class cached_property:
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, func: Callable[[Any], Any]) -> None:
        self.func, self.attrname, self.__doc__ = func, None, func.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if self.attrname is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        if not hasattr(instance, "__dict__"):
            raise TypeError(f"No '__dict__' attribute on {type(instance).__name__!r} instance to cache {self.attrname!r} property.")
        value = instance.__dict__[self.attrname] = self.func(instance)
        return value


def lru_cache(maxsize: int | Callable | None = 128, typed: bool = False) -> Callable:
    if callable(maxsize):
        return _remember(maxsize, 128, typed)
    if maxsize is not None and not isinstance(maxsize, int):
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    return lambda function: _remember(function, maxsize and max(maxsize, 0), typed)


def cache(user_function: Callable, /) -> Callable:
    return _remember(user_function, None, False)


def _remember(function: Callable, size: int | None, typed: bool) -> Callable:
    results: dict[Any, Any] = {}  # the least recently used comes first
    counts = [0, 0]  # hits and misses

    def cached(*args: Any, **kwargs: Any) -> Any:
        key = (*args, _ABSENT, *kwargs.items()) if kwargs else args
        if typed:
            key += tuple(map(type, (*args, *kwargs.values())))
        elif len(key) == 1 and type(key[0]) in (int, str):
            key = key[0]  # as in CPython, f(1) and f(1.0) are then told apart
        result = results.get(key, _ABSENT) if size is None else results.pop(key, _ABSENT) if size else _ABSENT
        counts[result is _ABSENT] += 1
        if result is _ABSENT:
            result = function(*args, **kwargs)
        if size != 0:
            results[key] = result
        if size and len(results) > size:
            del results[next(iter(results))]
        return result

    def cache_clear() -> None:
        results.clear()
        counts[:] = 0, 0

    update_wrapper(cached, function)
    cached.cache_info = lambda: _cache_info_type()(*counts, size, len(results))
    cached.cache_parameters = lambda: {"maxsize": size, "typed": typed}
    cached.cache_clear = cache_clear
    return cached


@cache
def _cache_info_type() -> type:
    from collections import namedtuple
    return namedtuple("CacheInfo", "hits misses maxsize currsize")


def cmp_to_key(mycmp: Callable[[Any, Any], int]) -> type:
    def comparison(test: Callable[[int], bool]) -> Callable:
        return lambda self, other: test(mycmp(self.obj, other.obj))

    class KeyWrapper:
        def __init__(self, obj: Any) -> None:
            self.obj = obj

        __lt__, __le__, __eq__ = comparison(lambda c: c < 0), comparison(lambda c: c <= 0), comparison(lambda c: c == 0)
        __gt__, __ge__ = comparison(lambda c: c > 0), comparison(lambda c: c >= 0)

    return KeyWrapper


def total_ordering(cls: type) -> type:
    names = "__lt__", "__le__", "__gt__", "__ge__"
    given = [name for name in names if getattr(cls, name) is not getattr(object, name)]
    if not given:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in given:
            setattr(cls, name, _derive(name, given[0]))
    return cls


def _derive(wanted: str, given: str) -> Callable[[object, object], bool]:
    opposite, or_equal = wanted[2] != given[2], wanted[3] == "e"
    has_equal = (given[3] == "e") != opposite  # whether the answer, once turned round, is true of equal values

    def compare(self: object, other: object) -> bool:
        answer = getattr(type(self), given)(self, other)
        if answer is NotImplemented:
            return answer
        answer = not answer if opposite else answer
        if has_equal == or_equal:
            return answer
        return answer or self == other if or_equal else answer and self != other

    compare.__name__ = wanted
    return compare


def singledispatch(func: Callable) -> Callable:
    registry: dict[type, Callable] = {object: func}

    def dispatch(cls: type) -> Callable:
        matches = [kind for kind in registry if issubclass(cls, kind)]
        inherited = next(kind for kind in cls.__mro__ if kind in registry)
        closer = [kind for kind in matches if kind not in cls.__mro__ and not issubclass(inherited, kind)]
        closer = [kind for kind in closer if not any(k is not kind and issubclass(k, kind) for k in closer)]
        if cls in registry or not closer:
            return registry[inherited]
        if len(closer) > 1 or not issubclass(closer[0], inherited):
            unsupported("singledispatch among unrelated abstract base classes")
        return registry[closer[0]]

    def register(cls: Any, func: Callable | None = None) -> Callable:
        if func is None and (isinstance(cls, type) or hasattr(cls, "__args__")):
            return lambda func: register(cls, func)
        if func is None:
            from typing import get_type_hints
            if not getattr(cls, "__annotations__", None):
                raise TypeError(f"Invalid first argument to `register()`: {cls!r}. Use either `@register(some_class)` "
                                "or plain `@register` on an annotated function.")
            cls, func = next(iter(get_type_hints(cls).values())), cls
        registry.update(dict.fromkeys(getattr(cls, "__args__", [cls]), func))
        return func

    @wraps(func)
    def generic(*args: Any, **kwargs: Any) -> Any:
        if not args:
            raise TypeError(f"{func.__name__} requires at least 1 positional argument")
        return dispatch(type(args[0]))(*args, **kwargs)

    generic.register, generic.dispatch, generic.registry = register, dispatch, type(vars(object))(registry)
    return generic
