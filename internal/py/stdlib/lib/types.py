"""The types that have no built-in name."""

import sys
from reprlib import recursive_repr



class SimpleNamespace:
    def __init__(self, /, **kwargs: object) -> None:
        vars(self).update(kwargs)

    @recursive_repr("namespace(...)")
    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{name}({', '.join([f'{key}={value!r}' for key, value in vars(self).items()])})"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented


FunctionType = LambdaType = type(recursive_repr)
BuiltinFunctionType = BuiltinMethodType = type(len)
CodeType = type(recursive_repr.__code__)
MethodType = type(SimpleNamespace().__init__)
GeneratorType = type(_ for _ in ())
ModuleType = type(sys)
FrameType = type(sys._getframe())
MappingProxyType = type(vars(object))
GenericAlias, UnionType = type(list[int]), type(int | str)
NoneType, EllipsisType, NotImplementedType = type(None), type(...), type(NotImplemented)
try:
    raise ValueError
except ValueError as _error:
    TracebackType = type(_error.__traceback__)
