import abc
import collections.abc
import types
from typing import *

from _lines import run

T, K = TypeVar("T"), TypeVar("K", int, str)


class Box(Generic[T]):
    def __init__(self, item: T):
        self.item = item


class Pair(Box[T], Generic[K, T]):
    pass


class Ints(List[int]):
    pass


class Point(NamedTuple):
    "A place."
    x: int
    y: "float" = 0.0

    def norm(self):
        return self.x + self.y


class Options(TypedDict, total=False):
    name: Required[str]
    size: int


@runtime_checkable
class Closes(Protocol):
    def close(self): ...


class Door(Closes):
    pass


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...

    @classmethod
    @abc.abstractmethod
    def make(cls): ...


class Square(Shape):
    name = "square"
    make = None

    def area(self):
        return 1


def hinted(a: "List[Point]", b: Optional["Box"] = None, c: Annotated[int, "m"] = 0) -> None: ...


run(globals(), """
List, List[int], Dict[str, List["X"]], Tuple[int, ...], Tuple[()], Type[Box], Any, List[Any], Sequence[None], IO[str], TextIO
Optional[int], Union[int, str, None], Union[int], Union[int, Union[str, int]], List[int] | None, int | Set[int], Optional[int | str]
Callable[[int, str], None], Callable[..., T], Callable[[], int], Literal[1, True, "a", 1], Annotated[int, 3], ClassVar[int], Final
Union[int, str] == Union[str, int] == (int | str), List[int] == List[int], List[int] == list[int], len({List[int], List[int]})
List[int, str]
Dict[int]
Optional[int, str]
List[int][str]
NoReturn[int]
List()
Dict[K, List[T]][int, str], Box[int], Box[int](3).item, Pair[int, str], Pair.__parameters__, Pair.__mro__, Ints.__mro__, Ints([1])
Box[int, str]
isinstance([], List), isinstance((), Sequence), isinstance(len, Callable), isinstance(1, Optional[int]), issubclass(dict, Mapping)
isinstance([], List[int])
isinstance(1, Any)
[get_origin(h) for h in (List[int], list[int], Optional[int], int | str, Callable[[], int], Literal[1], Box[T], int, List)]
[get_args(h) for h in (Dict[int, str], Optional[int], int | str, Callable[[int], str], Annotated[int, 1], int)]
get_type_hints(hinted), get_type_hints(Point), get_type_hints(Options)
Point(1), Point(1, 2).norm(), Point._fields, Point.__doc__, Point.__annotations__, Point.__mro__
Point()
NamedTuple("P", [("a", int)])(1), TypedDict("D", {"a": int})(a=1), Options(name="x"), Options.__required_keys__, is_typeddict(Options)
isinstance({}, Options)
isinstance((x for x in ()), Closes), isinstance(1, Closes), isinstance(Door(), Door), issubclass(Door, Closes)
Closes()
Id = NewType("Id", int); Id, Id(3), Id.__supertype__, cast(int, "x"), T, K.__constraints__, TYPE_CHECKING
overload(len)()
Shape()
Square().area(), sorted(Shape.__abstractmethods__), Square.__abstractmethods__, isinstance(Square(), Shape)
issubclass(int, Shape), Square.register(int), issubclass(bool, Shape), isinstance("", Shape)
n = types.SimpleNamespace(a=1); n.b = n; n, n == n, isinstance(hinted, types.FunctionType), types.MethodType(len, "ab")()
types.MappingProxyType({1: 2}), types.NoneType, types.GeneratorType, types.TracebackType, types.ModuleType("m").__name__
""")
