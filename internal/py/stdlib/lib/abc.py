"""Abstract base classes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_verdicts: dict[tuple[type, type], bool] = {}  # of issubclass, since the last registration


def abstractmethod(funcobj: Callable) -> Callable:
    funcobj.__isabstractmethod__ = True
    return funcobj


def abstractproperty(fget: Callable) -> property:
    return property(abstractmethod(fget))


def abstractclassmethod(callable: Callable) -> classmethod:
    return classmethod(abstractmethod(callable))


def abstractstaticmethod(callable: Callable) -> staticmethod:
    return staticmethod(abstractmethod(callable))


def update_abstractmethods(cls: type) -> type:
    if isinstance(cls, ABCMeta):
        members = {name: getattr(cls, name, None) for base in cls.__bases__ for name in getattr(base, "__abstractmethods__", ())}
        members.update(vars(cls))
        cls.__abstractmethods__ = frozenset([n for n, v in members.items() if getattr(v, "__isabstractmethod__", False)])
    return cls


class ABCMeta(type):
    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> type:
        cls = super().__new__(mcls, name, bases, namespace, **kwargs)
        cls._abc_impl = []  # the registered classes
        return update_abstractmethods(cls)

    def register(cls, subclass: type) -> type:
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if subclass is not cls and cls in subclass.__mro__:
            return subclass
        if subclass is not cls and subclass in cls.__mro__:
            raise RuntimeError("Refusing to create an inheritance cycle")
        if subclass is not cls:
            cls._abc_impl.append(subclass)
            _verdicts.clear()
        return subclass

    def __instancecheck__(cls, instance: object) -> bool:
        return cls.__subclasscheck__(type(instance))

    def __subclasscheck__(cls, subclass: type) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        verdict = _verdicts.get((cls, subclass))
        if verdict is None:
            verdict = cls.__subclasshook__(subclass)
            if verdict is NotImplemented:
                verdict = cls in subclass.__mro__ or issubclass(subclass, (*cls._abc_impl, *type.__subclasses__(cls)))
            _verdicts[cls, subclass] = verdict
        return verdict


class ABC(metaclass=ABCMeta):
    __slots__ = ()
