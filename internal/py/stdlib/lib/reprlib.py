"""A guard for the repr of containers that hold themselves."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable


def recursive_repr(fillvalue: str = "...") -> Callable:
    def guard(describe: Callable[[object], str]) -> Callable[[object], str]:
        active: set[int] = set()

        def __repr__(self: object) -> str:
            if id(self) in active:
                return fillvalue
            active.add(id(self))
            try:
                return describe(self)
            finally:
                active.discard(id(self))

        return __repr__

    return guard
