"""Classes whose routine methods are derived from their annotations."""

from reprlib import recursive_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable


class FrozenInstanceError(AttributeError):
    pass


class _Marker:
    pass


MISSING, KW_ONLY, _FROM_FACTORY = _Marker(), _Marker(), _Marker()


class InitVar:
    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> InitVar:
        return cls(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{getattr(self.type, '__name__', self.type)}]"


class Field:
    def __init__(self, *, default: Any = MISSING, default_factory: Callable = MISSING, init: bool = True, repr: bool = True,
                 hash: bool | None = None, compare: bool = True, metadata: dict | None = None, kw_only: bool = MISSING) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.name = self.type = self._role = None
        self.default, self.default_factory, self.kw_only = default, default_factory, kw_only
        self.init, self.repr, self.hash, self.compare = init, repr, hash, compare
        self.metadata = type(vars(object))(metadata or {})


def field(**settings: Any) -> Field:
    return Field(**settings)


def _role(hint: Any) -> str | None:
    """Returns "ClassVar", "InitVar" or "KW_ONLY" for those hints, even as text, and None for that of a real field."""
    if hint is KW_ONLY or hint is InitVar:
        return "KW_ONLY" if hint is KW_ONLY else "InitVar"
    name = (hint if isinstance(hint, str) else repr(hint)).partition("[")[0].rpartition(".")[2].strip()
    return name if name in ("ClassVar", "InitVar", "KW_ONLY") else None


def _collect(cls: type, kw_only: bool) -> dict[str, Field]:
    """Returns the fields of a class and its bases, and leaves only plain defaults as class attributes."""
    found = {}
    for base in reversed(cls.__mro__[1:]):
        found.update(getattr(base, "__dataclass_fields__", {}))
    hints = vars(cls).get("__annotations__", {})
    for name, value in vars(cls).items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    for name, hint in hints.items():
        if (role := _role(hint)) == "KW_ONLY":
            kw_only = True
            continue
        f = getattr(cls, name, MISSING)
        if not isinstance(f, Field):
            f = Field(default=MISSING if type(f).__name__ == "member_descriptor" else f)
        elif f.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, f.default)
        if role is None and type(f.default).__hash__ is None:
            raise ValueError(f"mutable default {type(f.default)} for field {name} is not allowed: use default_factory")
        f.name, f.type, f._role = name, hint, role
        f.kw_only = kw_only if f.kw_only is MISSING else f.kw_only
        found[name] = f
    return found


def _initializer(cls: type, frozen: bool) -> Callable:
    """Writes a real __init__, which binds its arguments quickly and complains in the usual words."""
    members = [f for f in cls.__dataclass_fields__.values() if f._role != "ClassVar"]
    self = "self" if "self" not in cls.__dataclass_fields__ else "__self__"
    scope = {"__name__": cls.__module__, "__set__": object.__setattr__, "__unset__": _FROM_FACTORY}
    positional, named, body = [self], [], []
    for f in members:
        made, given = f.default_factory is not MISSING, f.default is not MISSING
        default = f"__default_{f.name}__"
        scope[default] = f.default_factory if made else f.default
        if f.init and not (f.kw_only or made or given) and "=" in positional[-1]:
            raise TypeError(f"non-default argument {f.name!r} follows default argument")
        if f.init:
            (named if f.kw_only else positional).append(f.name + ("=__unset__" if made else f"={default}" if given else ""))
            value = f"{default}() if {f.name} is __unset__ else {f.name}" if made else f.name
        else:
            value = default + "()" * made
        if f._role is None and (f.init or made or given and "__slots__" in vars(cls)):
            body.append(f"__set__({self}, {f.name!r}, {value})" if frozen else f"{self}.{f.name} = {value}")
    if hasattr(cls, "__post_init__"):
        body.append(f"{self}.__post_init__({', '.join([f.name for f in members if f._role])})")
    exec(f"def __init__({', '.join(positional + ['*'] * bool(named) + named)}): {'; '.join(body) or 'pass'}", scope)
    scope["__init__"].__qualname__ = f"{cls.__qualname__}.__init__"
    return scope["__init__"]


def _reader(names: list[str]) -> Callable[[object], tuple]:
    return lambda instance: tuple([getattr(instance, name) for name in names])


def _comparison(method: str, values: Callable[[object], tuple]) -> Callable:
    return lambda self, other: getattr(values(self), method)(values(other)) if type(other) is type(self) else NotImplemented


def _guard(cls: type, method: str, verb: str) -> Callable:
    def refuse(self: object, name: str, *value: Any) -> None:
        if type(self) is cls or name in cls.__dataclass_fields__:
            raise FrozenInstanceError(f"cannot {verb} field {name!r}")
        getattr(super(cls, self), method)(name, *value)

    return refuse


def _with_slots(cls: type) -> type:
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    names = tuple([f.name for f in fields(cls)])
    body = {key: v for key, v in vars(cls).items() if key not in (*names, "__dict__", "__weakref__")}
    return type(cls)(cls.__name__, cls.__bases__, {**body, "__slots__": names, "__qualname__": cls.__qualname__})


def dataclass(cls: type | None = None, /, *, init: bool = True, repr: bool = True, eq: bool = True, order: bool = False,
              unsafe_hash: bool = False, frozen: bool = False, match_args: bool = True, kw_only: bool = False,
              slots: bool = False) -> Any:
    def derive(cls: type) -> type:
        if order and not eq:
            raise ValueError("eq must be true if order is true")
        inherited = [base.__dataclass_frozen__ for base in cls.__bases__ if is_dataclass(base)]
        if inherited and any(inherited) != frozen:
            kinds = ("frozen", "non-frozen") if frozen else ("non-frozen", "frozen")
            raise TypeError("cannot inherit %s dataclass from a %s one" % kinds)
        cls.__dataclass_fields__, cls.__dataclass_frozen__ = _collect(cls, kw_only), frozen
        cls = _with_slots(cls) if slots else cls
        own, real = vars(cls), fields(cls)
        compared = _reader([f.name for f in real if f.compare])
        hashed = _reader([f.name for f in real if (f.compare if f.hash is None else f.hash)])

        offered, imposed = {}, {}  # the class's own methods win over the first, and clash with the second
        if init:
            offered["__init__"] = _initializer(cls, frozen)
        if repr:
            offered["__repr__"] = recursive_repr()(lambda self: "{}({})".format(
                type(self).__qualname__, ", ".join([f"{f.name}={getattr(self, f.name)!r}" for f in real if f.repr])))
        if eq:
            offered["__eq__"] = _comparison("__eq__", compared)
        if match_args:
            offered["__match_args__"] = tuple([f.name for f in cls.__dataclass_fields__.values()
                                               if f.init and not f.kw_only and f._role != "ClassVar"])
        if order:
            imposed.update({name: _comparison(name, compared) for name in ("__lt__", "__le__", "__gt__", "__ge__")})
        if frozen:
            imposed.update(__setattr__=_guard(cls, "__setattr__", "assign to"), __delattr__=_guard(cls, "__delattr__", "delete"))
        if unsafe_hash or eq and own.get("__hash__") is None:
            imposed["__hash__"] = (lambda self: hash(hashed(self))) if unsafe_hash or frozen else None
        for name, method in (offered | imposed).items():
            if own.get(name) is None:
                setattr(cls, name, method)
            elif name in imposed:
                advice = ". Consider using functools.total_ordering" * (len(name) == len("__lt__"))
                raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")
        if hasattr(cls, "__abstractmethods__"):
            from abc import update_abstractmethods
            update_abstractmethods(cls)
        return cls

    return derive if cls is None else derive(cls)


def is_dataclass(obj: object) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: object) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([f for f in class_or_instance.__dataclass_fields__.values() if f._role is None])


def _require_instance(obj: object, function: str) -> None:
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError(f"{function}() should be called on dataclass instances")


def _unpack(obj: Any, build: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """Returns a deep copy in which build has replaced each dataclass instance."""
    kind = type(obj)
    if hasattr(kind, "__dataclass_fields__"):
        return build([(f.name, _unpack(getattr(obj, f.name), build)) for f in fields(obj)])
    if isinstance(obj, (list, tuple)):
        items = [_unpack(item, build) for item in obj]
        return kind(*items) if hasattr(kind, "_fields") else kind(items)
    if isinstance(obj, dict):
        return kind([(_unpack(key, build), _unpack(value, build)) for key, value in obj.items()])
    from copy import deepcopy
    return deepcopy(obj)


def asdict(obj: object, *, dict_factory: Callable[[Iterable], Any] = dict) -> dict[str, Any]:
    _require_instance(obj, "asdict")
    return _unpack(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: Callable[[Iterable], Any] = tuple) -> tuple:
    _require_instance(obj, "astuple")
    return _unpack(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: object, /, **changes: Any) -> Any:
    _require_instance(obj, "replace")
    for name, f in obj.__dataclass_fields__.items():
        if not f.init and name in changes:
            raise ValueError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        if f.init and f._role != "ClassVar" and name not in changes:
            if f._role == "InitVar" and f.default is MISSING:
                raise ValueError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return type(obj)(**changes)
