"""The parts of typing that classes inherit from."""

import sys
from abc import ABCMeta

from typing._forms import Any, TypeVar, _Alias, _hint, _variables, _wrong_count

__name__ = "typing"


class Generic:
    __slots__ = ()

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        written = vars(cls).get("__orig_bases__", ())
        declared = [base for base in written if isinstance(base, _Alias) and base._form.__name__ in ("Generic", "Protocol")]
        cls.__parameters__ = _variables(declared or written)

    def __class_getitem__(cls, key: Any) -> _Alias:
        args = tuple(map(_hint, key if isinstance(key, tuple) else (key,)))
        if cls in (Generic, Protocol):
            if not all(isinstance(arg, TypeVar) for arg in args):
                raise TypeError(f"Parameters to {cls.__name__}[...] must all be type variables or parameter specification variables.")
        elif not cls.__parameters__:
            raise TypeError(f"{cls} is not a generic class")
        elif len(args) != len(cls.__parameters__):
            raise TypeError(_wrong_count(cls, len(args), len(cls.__parameters__)))
        return _Alias(cls, args)


_BOOKKEEPING = {"__abstractmethods__", "__annotations__", "__class_getitem__", "__dict__", "__doc__", "__init__", "__module__",
                "__new__", "__orig_bases__", "__parameters__", "__slots__", "__weakref__", "_abc_impl", "_is_runtime_protocol"}


class _ProtocolMeta(ABCMeta):
    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if Protocol in cls.__bases__ and "__init__" not in vars(cls):
            raise TypeError("Protocols cannot be instantiated")
        return super().__call__(*args, **kwargs)

    def _members(cls) -> list[str]:
        if not getattr(cls, "_is_runtime_protocol", False):
            raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
        protocols = [base for base in cls.__mro__ if base not in (Protocol, Generic, object)]
        return [name for base in protocols for name in (*vars(base), *base.__annotations__) if name not in _BOOKKEEPING]

    def __instancecheck__(cls, instance: object) -> bool:
        if Protocol not in cls.__bases__:
            return super().__instancecheck__(instance)
        return all(hasattr(instance, name) for name in cls._members()) or cls in type(instance).__mro__

    def __subclasscheck__(cls, other: type) -> bool:
        if Protocol not in cls.__bases__:
            return cls in other.__mro__
        if not all(callable(getattr(cls, name, None)) for name in cls._members()):
            raise TypeError("Protocols with non-method members don't support issubclass()")
        return all(getattr(other, name, None) is not None for name in cls._members())


class Protocol(Generic, metaclass=_ProtocolMeta):
    __slots__ = ()


def runtime_checkable(cls: type) -> type:
    if Protocol not in cls.__bases__:
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    return cls


def _declaration(fields: Any, named: dict[str, Any]) -> dict[str, Any]:
    """Returns the class body that a call of NamedTuple or TypedDict stands for."""
    return {"__annotations__": dict(fields or named), "__module__": sys._getframe(2).f_globals.get("__name__")}


class _NamedTupleMeta(type):
    def __new__(mcls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
        if not bases:
            return super().__new__(mcls, name, bases, body)
        from collections import namedtuple
        hints = {field: _hint(hint) for field, hint in body.get("__annotations__", {}).items()}
        optional = []
        for field in hints:
            if field in body:
                optional.append(field)
            elif optional:
                raise TypeError(f"Non-default namedtuple field {field} cannot follow default "
                                f"field{'s' * (len(optional) > 1)} {', '.join(optional)}")
        made = namedtuple(name, list(hints), defaults=[body[field] for field in optional], module=body["__module__"])
        for key, value in body.items():
            if key in ("__new__", "__init__", "__slots__", "_fields", "_field_defaults", "_make", "_replace", "_asdict"):
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key not in hints:
                setattr(made, key, value)
        made.__annotations__ = hints
        return made

    def __call__(cls, typename: str, fields: Any = None, /, **kwargs: Any) -> type:
        return _NamedTupleMeta(typename, (cls,), _declaration(fields, kwargs))


class NamedTuple(metaclass=_NamedTupleMeta):
    pass


class _TypedDictMeta(type):
    def __new__(mcls, name: str, bases: tuple[type, ...], body: dict[str, Any], total: bool = True) -> type:
        cls = super().__new__(mcls, name, (dict,), body)
        parents = [base for base in bases if is_typeddict(base)]
        hints = {key: hint for parent in parents for key, hint in parent.__annotations__.items()}
        required = {key for parent in parents for key in parent.__required_keys__}
        for key, hint in body.get("__annotations__", {}).items():
            hints[key] = _hint(hint)
            marker = hint._form.__name__ if isinstance(hint, _Alias) else None
            (required.add if {"Required": True, "NotRequired": False}.get(marker, total) else required.discard)(key)
        cls.__annotations__, cls.__total__ = hints, total
        cls.__required_keys__, cls.__optional_keys__ = frozenset(required), frozenset(hints.keys() - required)
        return cls

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if cls is not TypedDict:
            return dict(*args, **kwargs)
        total = kwargs.pop("total", True)
        return _TypedDictMeta(args[0], (), _declaration(args[1:] and args[1], kwargs), total=total)

    def __subclasscheck__(cls, other: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


class TypedDict(metaclass=_TypedDictMeta):
    pass


def is_typeddict(tp: object) -> bool:
    return isinstance(tp, _TypedDictMeta) and tp is not TypedDict
