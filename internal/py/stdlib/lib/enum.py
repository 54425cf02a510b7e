"""Enumerations."""

import sys

from _aclsh import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator

_HOOKS = "_generate_next_value_", "_missing_", "_order_"


class auto:
    pass


class _Body(dict):
    """The namespace of a class statement, which tells members from other attributes."""

    def __init__(self, next_value: Callable | None, name: str) -> None:
        self.next_value, self.private, self.members = next_value, f"_{name}__", []

    def __setitem__(self, name: str, value: Any) -> None:
        reserved = len(name) > 2 and name[0] == name[-1] == "_"
        if name in self.members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_generate_next_value_":
            self.next_value = getattr(value, "__func__", value)
        elif reserved and name[1] != "_" and name not in _HOOKS:
            unsupported(f"{name} in an enum")
        elif not (reserved or name.startswith(self.private) or hasattr(value, "__get__") and not isinstance(value, type)):
            if type(value) is tuple:
                value = tuple([self.resolve(name, part) for part in value])
            value = self.resolve(name, value)
            self.members.append(name)
        super().__setitem__(name, value)

    def resolve(self, name: str, value: Any) -> Any:
        if not isinstance(value, auto):
            return value
        return self.next_value(name, 1, len(self.members), [self[member] for member in self.members])


class _OfMember:
    """An attribute of members that leaves its name free for a member."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, member: Enum | None, cls: EnumType) -> Any:
        return cls.__getattr__(self.name) if member is None else getattr(member, f"_{self.name}_")

    def __set__(self, member: Enum, value: Any) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot set attribute {self.name!r}")


class EnumType(type):
    @classmethod
    def __prepare__(mcls, name: str, bases: tuple[type, ...], **kwargs: Any) -> _Body:
        for base in bases:
            if getattr(base, "_member_map_", None):
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        return _Body(getattr(bases[-1], "_generate_next_value_", None) if bases else None, name)

    def __new__(mcls, name: str, bases: tuple[type, ...], body: _Body, **kwargs: Any) -> EnumType:
        if "boundary" in kwargs:
            unsupported("the boundary of a Flag")
        attributes = {key: v for key, v in body.items() if key not in body.members}
        attributes.update(_member_names_=[], _member_map_={}, _value2member_map_={})
        cls = super().__new__(mcls, name, bases, attributes, **kwargs)
        cls._member_type_ = next((c for c in cls.__mro__ if not isinstance(c, EnumType) and "__new__" in vars(c)), object)
        for method in "__repr__", "__str__", "__format__":  # those of a mixed-in type give way
            if bases and method not in body and getattr(cls, method) == getattr(cls._member_type_, method):
                setattr(cls, method, getattr(bases[-1], method))
        for member in body.members:
            cls._add_member(member, body[member])
        return cls

    def _add_member(cls, name: str, written: Any) -> None:
        kind = cls._member_type_
        args = written if isinstance(written, tuple) and kind is not tuple else (written,)
        member = object.__new__(cls) if cls.__new__ is object.__new__ else cls.__new__(cls, *args)
        if not hasattr(member, "_value_"):
            member._value_ = written if kind is object else kind(*args)
        member._name_ = name
        member.__init__(*args)
        if (twin := cls._find(member._value_)) is not None:
            member = twin
        elif member._is_listed():
            cls._member_names_.append(name)
        if not isinstance(vars(Enum).get(name), _OfMember):
            setattr(cls, name, member)
        cls._member_map_[name] = member
        try:
            cls._value2member_map_[member._value_] = member
        except TypeError:
            pass  # _find searches for values that cannot be hashed

    def _find(cls, value: Any) -> Enum | None:
        try:
            return cls._value2member_map_.get(value)
        except TypeError:
            return next((member for member in cls._member_map_.values() if member._value_ == value), None)

    def __call__(cls, value: Any, names: Any = None, *, module: str | None = None, qualname: str | None = None,
                 type: type | None = None, start: int = 1) -> Any:
        if names is not None:
            return cls._derive(value, names, (type, cls) if type else (cls,), start, __qualname__=qualname or value,
                               __module__=module or sys._getframe(1).f_globals.get("__name__"))
        member = value if value.__class__ is cls else cls._find(value)
        if member is None and (member := cls._missing_(value)) is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        if not isinstance(member, cls):
            raise TypeError(f"error in {cls.__name__}._missing_: returned {member!r} instead of None or a valid member")
        return member

    def _derive(cls, name: str, members: Any, bases: tuple[type, ...], start: int, **attributes: str) -> EnumType:
        body = type(cls).__prepare__(name, bases)
        body.update(attributes)
        if isinstance(members, str):
            members = members.replace(",", " ").split()
        for at, item in enumerate(members.items() if hasattr(members, "items") else members):
            if isinstance(item, str):
                item = item, body.next_value(item, start, at, [body[member] for member in body.members])
            body[item[0]] = item[1]
        return type(cls)(name, bases, body)

    @property
    def __members__(cls) -> dict[str, Enum]:
        return type(vars(object))(cls._member_map_)

    def __getattr__(cls, name: str) -> Enum:
        if name == "_member_map_" or name not in cls._member_map_:
            raise AttributeError(name)
        return cls._member_map_[name]

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)

    def __getitem__(cls, name: str) -> Enum:
        return cls._member_map_[name]

    def __iter__(cls) -> Iterator[Enum]:
        return (cls._member_map_[name] for name in cls._member_names_)

    def __reversed__(cls) -> Iterator[Enum]:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, member: object) -> bool:
        if not isinstance(member, Enum):
            raise TypeError(f"unsupported operand type(s) for 'in': '{type(member).__qualname__}' and 'EnumType'")
        return isinstance(member, cls) and member._name_ in cls._member_map_

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"


EnumMeta = EnumType


class Enum(metaclass=EnumType):
    name, value = _OfMember(), _OfMember()

    def __init__(self, *args: Any) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Enum | None:
        return None

    def _is_listed(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __hash__(self) -> int:
        return hash(self._name_)

    def __deepcopy__(self, memo: dict | None = None) -> Enum:
        return self

    __copy__ = __deepcopy__


class ReprEnum(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, format_spec: str) -> str:
        return format(self._value_, format_spec) if format_spec else str(self)


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    def __new__(cls, value: str) -> StrEnum:
        if not isinstance(value, str):
            raise TypeError(f"{value!r} is not a string")
        return str.__new__(cls, value)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> str:
        return name.lower()


def _bitwise(combine: Callable[[int, int], int]) -> Callable:
    def operate(self: Flag, other: Flag | int) -> Flag:
        if not (isinstance(other, type(self)) or isinstance(self, int) and isinstance(other, int)):
            return NotImplemented
        return type(self)(combine(self._value_, getattr(other, "_value_", other)))

    return operate


class Flag(Enum):
    __or__ = __ror__ = _bitwise(int.__or__)
    __and__ = __rand__ = _bitwise(int.__and__)
    __xor__ = __rxor__ = _bitwise(int.__xor__)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> int:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _missing_(cls, value: int) -> Flag | None:
        """Makes the member that stands for a combination of flags."""
        if not isinstance(value, int):
            return None
        if value < 0:
            unsupported("a negative value of a Flag")
        unknown = value & ~cls._mask()
        if unknown and not issubclass(cls, int):
            width = max(value, cls._mask()).bit_length()
            raise ValueError(f"{cls!r} invalid value {value}\n    given 0b0 {value:0{width}b}\n  allowed 0b0 {cls._mask():0{width}b}")
        member = int.__new__(cls, value) if issubclass(cls, int) else object.__new__(cls)
        member._value_ = value
        names = [flag._name_ for flag in member]
        member._name_ = "|".join(names + [str(unknown)] * bool(unknown)) if names else None
        return cls._value2member_map_.setdefault(value, member)

    @classmethod
    def _mask(cls) -> int:
        return sum([flag._value_ for flag in cls])

    def _is_listed(self) -> bool:
        return self._value_ > 0 and self._value_.bit_count() == 1

    def __invert__(self) -> Flag:
        every = (1 << max(self._mask(), self._value_).bit_length()) - 1 if isinstance(self, int) else self._mask()
        return type(self)(every & ~self._value_)

    def __iter__(self) -> Iterator[Flag]:
        return (flag for flag in type(self) if flag._value_ & self._value_)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __contains__(self, other: Flag) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(f"unsupported operand type(s) for 'in': '{type(other).__qualname__}' and '{type(self).__qualname__}'")
        return not other._value_ & ~self._value_

    def __repr__(self) -> str:
        return Enum.__repr__(self) if self._name_ else f"<{type(self).__name__}: {self._value_}>"

    def __str__(self) -> str:
        return Enum.__str__(self) if self._name_ else f"{type(self).__name__}({self._value_})"


class IntFlag(int, ReprEnum, Flag):
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__, __repr__ = Flag.__invert__, Flag.__repr__
    __str__, __format__ = ReprEnum.__str__, ReprEnum.__format__


def unique(enumeration: EnumType) -> EnumType:
    if aliases := [f"{name} -> {m._name_}" for name, m in enumeration.__members__.items() if name != m._name_]:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
