"""The things that can be subscripted in a hint, and what that makes."""

import sys

__name__ = "typing"  # where its classes say they come from

_NoneType, _GenericAlias, _UnionType = type(None), type(list[int]), type(int | str)


def _spell(hint: object) -> str:
    if isinstance(hint, list):
        return f"[{', '.join(map(_spell, hint))}]"
    if isinstance(hint, type):
        return f"{hint.__module__}.{hint.__qualname__}".removeprefix("builtins.")
    return "..." if hint is ... else hint.__name__ if type(hint) is type(_spell) else repr(hint)


def _hint(value: object) -> object:
    return _NoneType if value is None else ForwardRef(value) if isinstance(value, str) else value


def _variables(hints: tuple) -> tuple[TypeVar, ...]:
    found = [[hint] if isinstance(hint, TypeVar) else () if isinstance(hint, type) else _variables(getattr(hint, "__args__", ()))
             for hint in hints]
    return tuple(dict.fromkeys([variable for some in found for variable in some]))


def _substitute(hint: object, replace: Callable[[object], object | None]) -> object:
    """Rebuilds a hint with its parts replaced. replace returns None for a part that it leaves alone."""
    if (new := replace(hint)) is not None:
        return new
    if not isinstance(hint, (_Alias, _GenericAlias, _UnionType)) or getattr(hint, "_form", None) is Literal:
        return hint
    args = tuple([_substitute(arg, replace) for arg in hint.__args__])
    if args == hint.__args__:
        return hint
    if isinstance(hint, _GenericAlias):
        return _GenericAlias(hint.__origin__, args)
    return Union[args] if getattr(hint, "_form", Union) is Union else _Alias(hint._form, args, hint.__metadata__)


class _Hint:
    def __or__(self, other: object) -> object:
        return Union[self, other]

    def __ror__(self, other: object) -> object:
        return Union[other, self]

    def __deepcopy__(self, memo: dict | None = None) -> _Hint:
        return self

    __copy__ = __deepcopy__


class _AnyMeta(type):
    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()

    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)


class Any(metaclass=_AnyMeta):
    pass


class ForwardRef(_Hint):
    def __init__(self, arg: str) -> None:
        self.__forward_arg__ = arg

    def __repr__(self) -> str:
        return f"ForwardRef({self.__forward_arg__!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ForwardRef) and self.__forward_arg__ == other.__forward_arg__

    def __hash__(self) -> int:
        return hash(self.__forward_arg__)


class TypeVar(_Hint):
    def __init__(self, name: str, *constraints: object, bound: object = None, covariant: bool = False,
                 contravariant: bool = False) -> None:
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        self.__name__, self.__constraints__, self.__bound__ = name, tuple(map(_hint, constraints)), bound and _hint(bound)
        self.__covariant__, self.__contravariant__ = covariant, contravariant

    def __repr__(self) -> str:
        return ("+" if self.__covariant__ else "-" if self.__contravariant__ else "~") + self.__name__


class ParamSpec(TypeVar):
    args = property(lambda self: _Part(f"{self.__name__}.args"))
    kwargs = property(lambda self: _Part(f"{self.__name__}.kwargs"))


class _Part(ForwardRef):
    def __repr__(self) -> str:
        return self.__forward_arg__


class NewType(_Hint):
    def __init__(self, name: str, tp: type) -> None:
        self.__name__ = self.__qualname__ = name
        self.__supertype__, self.__module__ = tp, sys._getframe(1).f_globals.get("__name__")

    def __call__(self, x: object) -> object:
        return x

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__name__}"


class _Form(_Hint):
    """A name such as ClassVar, which takes arity arguments, or any number if that is None."""

    def __init__(self, name: str, arity: int | None = None) -> None:
        self.__name__, self._name, self._arity = name, name, arity

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __getitem__(self, key: object) -> object:
        args = key if isinstance(key, tuple) else (key,)
        if self._arity == 0:
            raise TypeError(f"{self} is not {'a generic class' if isinstance(self, _Nickname) else 'subscriptable'}")
        if self._arity not in (None, len(args)):
            raise TypeError(self._miscount(args))
        return self._apply(args)

    def _miscount(self, args: tuple) -> str:
        return f"{self} {'requires a' if self is Optional else 'accepts only'} single type. Got {args!r}."

    def _apply(self, args: tuple) -> object:
        return _Alias(self, tuple(map(_hint, args)))

    def __call__(self, *args: object, **kwargs: object) -> object:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")


def _wrong_count(generic: object, actual: int, expected: int) -> str:
    return f"Too {'many' if actual > expected else 'few'} arguments for {generic}; actual {actual}, expected {expected}"


class _Nickname(_Form):
    """A name such as List for a class, whose module is not imported until the class is needed."""

    def __init__(self, name: str, path: str, arity: int | None = None) -> None:
        super().__init__(name, arity)
        self._path = path

    @property
    def __origin__(self) -> type:
        module, _, name = self._path.rpartition(".")
        return getattr(__import__(module, fromlist=[name]), name)

    def _miscount(self, args: tuple) -> str:
        return _wrong_count(self, len(args), self._arity)

    def __call__(self, *args: object, **kwargs: object) -> object:
        if self._path.startswith("builtins."):
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        return self.__origin__(*args, **kwargs)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__origin__)

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, self.__origin__)

    def __mro_entries__(self, bases: tuple) -> tuple[type, ...]:
        from typing._classes import Generic
        later = bases[[getattr(base, "_form", base) for base in bases].index(self) + 1:]
        generic_later = any(isinstance(b, (_Alias, _Nickname)) or isinstance(b, type) and issubclass(b, Generic) for b in later)
        return (self.__origin__,) if generic_later else (self.__origin__, Generic)


class _Union(_Form):
    def _apply(self, args: tuple) -> object:
        members = []
        for arg in map(_hint, args + (None,) if self is Optional else args):
            nested = isinstance(arg, _UnionType) or isinstance(arg, _Alias) and arg._form is Union
            members += [member for member in (arg.__args__ if nested else [arg]) if member not in members]
        if not members:
            raise TypeError("Cannot take a Union of no types.")
        return members[0] if len(members) == 1 else _Alias(Union, tuple(members))


class _Literal(_Form):
    def _apply(self, args: tuple) -> object:
        values = [v for arg in args for v in (arg.__args__ if getattr(arg, "_form", None) is self else [arg])]
        return _Alias(self, tuple([v for v, _ in dict.fromkeys([(v, type(v)) for v in values])]))


class _Annotated(_Form):
    def _apply(self, args: tuple) -> object:
        if len(args) < 2:
            raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
        if getattr(args[0], "_form", None) is self:
            args = args[0]._written() + args[1:]
        return _Alias(self, (_hint(args[0]),), args[1:])


class _Callable(_Nickname):
    def _miscount(self, args: tuple) -> str:
        return "Callable must be used as Callable[[arg, ...], result]."

    def _apply(self, args: tuple) -> object:
        return super()._apply((*args[0], args[1]) if isinstance(args[0], list) else args)


Union, Optional, Literal, Annotated = _Union("Union"), _Union("Optional", 1), _Literal("Literal"), _Annotated("Annotated")
Callable = _Callable("Callable", "collections.abc.Callable", 2)


class _Alias(_Hint):
    """A form or a generic class, with arguments."""

    def __init__(self, form: _Form | type, args: tuple, metadata: tuple = ()) -> None:
        self._form, self.__args__, self.__metadata__ = form, args, metadata

    @property
    def __origin__(self) -> object:
        if self._form is Annotated:
            return self.__args__[0]
        return self._form.__origin__ if isinstance(self._form, _Nickname) else self._form

    @property
    def __parameters__(self) -> tuple[TypeVar, ...]:
        return _variables(self.__args__)

    def __getattr__(self, name: str) -> object:
        if name in ("__name__", "_name"):
            return self._form.__name__
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def _written(self) -> tuple:
        """Returns the arguments as they stood between the brackets."""
        args = self.__args__
        if self._form is not Callable:
            return args + self.__metadata__
        listed = len(args) != 2 or not (args[0] is ... or isinstance(args[0], ParamSpec) or _spell(args[0]).startswith("typing.Concatenate"))
        return (list(args[:-1]), args[-1]) if listed else args

    def __repr__(self) -> str:
        args = self._written()
        if self._form is Union and len(args) == 2 and _NoneType in args:
            return f"typing.Optional[{_spell(args[args[0] is _NoneType])}]"
        return f"{_spell(self._form)}[{', '.join(map(_spell, args)) or '()'}]"

    def _key(self) -> tuple:
        if self._form is Literal:
            return Literal, frozenset([(v, type(v)) for v in self.__args__])
        return self._form, frozenset(self.__args__) if self._form is Union else self.__args__, self.__metadata__

    def __eq__(self, other: object) -> bool:
        other = Union[other] if isinstance(other, _UnionType) else other
        return self._key() == other._key() if isinstance(other, _Alias) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getitem__(self, key: object) -> object:
        args, variables = key if isinstance(key, tuple) else (key,), self.__parameters__
        if len(args) != len(variables):
            raise TypeError(_wrong_count(self, len(args), len(variables)) if variables else f"{self} is not a generic class")
        values = dict(zip(variables, map(_hint, args)))
        return _substitute(self, lambda part: values[part] if isinstance(part, TypeVar) else None)

    def __call__(self, *args: object, **kwargs: object) -> object:
        made = (self.__origin__ if self._form is Annotated else self._form)(*args, **kwargs)
        try:
            made.__orig_class__ = self
        except AttributeError:
            pass
        return made

    def __instancecheck__(self, instance: object) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, cls: type) -> bool:
        if self._form is not Union:
            raise TypeError("Subscripted generics cannot be used with class and instance checks")
        return issubclass(cls, self.__args__)

    def __mro_entries__(self, bases: tuple) -> tuple[type, ...]:
        from typing._classes import Generic
        form = self._form
        if isinstance(form, _Nickname):
            return form.__mro_entries__(bases)
        if not isinstance(form, type):
            raise TypeError(f"Cannot subclass {self!r}")
        others = [getattr(base, "_form", base) for base in bases if base is not self]
        return () if form is Generic and any(isinstance(b, type) and issubclass(b, Generic) for b in others) else (form,)
