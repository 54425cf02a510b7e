"""The tower of numbers, for isinstance."""

import sys
from abc import ABCMeta

from _aclsh import unsupported


class _Level(ABCMeta):
    def __subclasscheck__(cls, subclass: type) -> bool:
        if numpy := sys.modules.get("numpy"):
            for level, name in (Number, "number"), (Real, "floating"), (Integral, "integer"):
                if issubclass(subclass, getattr(numpy, name)) and cls in level.__mro__:
                    return True
        return super().__subclasscheck__(subclass)


class Number(metaclass=_Level):
    __slots__ = ()
    __hash__ = None


class Complex(Number):
    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            unsupported("subclassing numbers.Complex or the classes below it")


class Real(Complex):
    pass


class Rational(Real):
    pass


class Integral(Rational):
    pass


Complex.register(complex)
Real.register(float)
Integral.register(int)
