"""Building blocks for iteration."""

from _aclsh import make_builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator

_END = object()


class _Iterator:
    def __iter__(self) -> Iterator:
        return self


class count(_Iterator):
    def __init__(self, start: float = 0, step: float = 1) -> None:
        if not all(hasattr(n, "__float__") or isinstance(n, complex) for n in (start, step)):
            raise TypeError("a number is required")
        self._next, self._step = start, step

    def __next__(self) -> float:
        value = self._next
        self._next = value + self._step
        return value

    def __repr__(self) -> str:
        return f"count({self._next!r}{'' if self._step == 1 and isinstance(self._step, int) else f', {self._step!r}'})"


class repeat(_Iterator):
    def __init__(self, object: Any, times: int | None = None) -> None:
        self._value, self._left = object, None if times is None else len(range(times))

    def __next__(self) -> Any:
        if self._left == 0:
            raise StopIteration
        self._left = self._left and self._left - 1
        return self._value

    def __repr__(self) -> str:
        return f"repeat({self._value!r}{'' if self._left is None else f', {self._left}'})"


def cycle(iterable: Iterable, /) -> Iterator:
    def go_round(source: Iterator, seen: list) -> Iterator:
        for item in source:
            seen.append(item)
            yield item
        while seen:
            yield from seen

    return go_round(iter(iterable), [])


class chain(_Iterator):
    def __init__(self, *iterables: Iterable) -> None:
        self._items = _flatten(iter(iterables))

    @classmethod
    def from_iterable(cls, iterables: Iterable[Iterable], /) -> chain:
        self = cls()
        self._items = _flatten(iter(iterables))
        return self

    def __next__(self) -> Any:
        return next(self._items)


def _flatten(iterables: Iterator[Iterable]) -> Iterator:
    for source in map(iter, iterables):
        yield from map(_same, source)  # the map keeps close() from reaching the source
        del source


def _same(item: Any) -> Any:
    return item


# The classes below are not generators, which would keep the last item alive and
# would lose the value of a StopIteration.


class accumulate(_Iterator):
    def __init__(self, iterable: Iterable, func: Callable | None = None, *, initial: Any = None) -> None:
        self._func, self._source, self._initial, self._total = func, iter(iterable), initial, _END

    def __next__(self) -> Any:
        if self._initial is not None:
            total, self._initial = self._initial, None
        elif self._total is _END:
            total = next(self._source)
        elif self._func is None:
            total = self._total + next(self._source)
        else:
            total = self._func(self._total, next(self._source))
        self._total = total
        return total


class compress(_Iterator):
    def __init__(self, data: Iterable, selectors: Iterable) -> None:
        self._source, self._selectors = iter(data), iter(selectors)

    def __next__(self) -> Any:
        while True:
            item = next(self._source)
            if next(self._selectors):
                return item
            del item


class filterfalse(_Iterator):
    def __init__(self, function: Callable | None, iterable: Iterable, /) -> None:
        self._test, self._source = bool if function is None else function, iter(iterable)

    def __next__(self) -> Any:
        while self._test(item := next(self._source)):
            del item
        return item


class starmap(_Iterator):
    def __init__(self, function: Callable, iterable: Iterable, /) -> None:
        self._function, self._source = function, iter(iterable)

    def __next__(self) -> Any:
        return self._function(*next(self._source))


class takewhile(_Iterator):
    def __init__(self, predicate: Callable, iterable: Iterable, /) -> None:
        self._test, self._source, self._taking = predicate, iter(iterable), True

    def __next__(self) -> Any:
        if self._taking and self._test(item := next(self._source)):
            return item
        self._taking = False
        raise StopIteration


class dropwhile(_Iterator):
    def __init__(self, predicate: Callable, iterable: Iterable, /) -> None:
        self._test, self._source, self._dropping = predicate, iter(iterable), True

    def __next__(self) -> Any:
        if not self._dropping:
            return next(self._source)
        while self._test(item := next(self._source)):
            del item
        self._dropping = False
        return item


class pairwise(_Iterator):
    def __init__(self, iterable: Iterable, /) -> None:
        self._source, self._previous = iter(iterable), _END

    def __next__(self) -> tuple:
        first, self._previous = self._previous, _END
        if first is _END:
            first = next(self._source)
        self._previous = next(self._source)
        return first, self._previous


class islice(_Iterator):
    def __init__(self, iterable: Iterable, /, *bounds: int | None) -> None:
        span = slice(*bounds)
        start, stop, step = [n is None or hasattr(n, "__index__") and n >= least
                             for n, least in ((span.start, 0), (span.stop, 0), (span.step, 1))]
        if not (start and stop):
            what = "Indices for islice()" if stop else "Stop argument for islice()"
            raise ValueError(f"{what} must be None or an integer: 0 <= x <= sys.maxsize.")
        if not step:
            raise ValueError("Step for islice() must be a positive integer or None.")
        self._source, self._skip, self._gap = iter(iterable), span.start or 0, (span.step or 1) - 1
        self._left = float("inf") if span.stop is None else max(self._skip, span.stop)  # items that may yet be read

    def __next__(self) -> Any:
        try:
            while self._left:
                self._left -= 1
                if not self._skip:
                    self._skip = self._gap
                    return next(self._source)
                self._skip -= 1
                next(self._source)
            raise StopIteration
        except BaseException:
            self._source, self._left = None, 0
            raise


def zip_longest(*iterables: Iterable, fillvalue: Any = None) -> Iterator[tuple]:
    sources = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(source, _END) for source in sources]
        if all(item is _END for item in row):
            return
        yield tuple([fillvalue if item is _END else item for item in row])


def tee(iterable: Iterable, n: int = 2, /) -> tuple[Iterator, ...]:
    if n < 0:
        raise ValueError("n must be >= 0")
    source, backlogs = iter(iterable), [[] for _ in range(n)]

    def follow(backlog: list) -> Iterator:
        while True:
            if not backlog:
                if (item := next(source, _END)) is _END:
                    return
                for each in backlogs:
                    each.append(item)
            yield backlog.pop(0)

    return tuple(map(follow, backlogs))


class groupby(_Iterator):
    def __init__(self, iterable: Iterable, key: Callable | None = None) -> None:
        self._source = ((item if key is None else key(item), item) for item in iterable)
        self._ahead: tuple | None = None  # a key and an item that were read but not yet given out
        self._group: list | None = None  # holds the key of the group that may still be read

    def _in_group(self) -> bool:
        self._ahead = self._ahead or next(self._source, None)
        return self._ahead is not None and self._group is not None and self._ahead[0] in self._group

    def _members(self, group: list) -> Iterator:
        while group is self._group and self._in_group():
            item, self._ahead = self._ahead[1], None
            yield item

    def __next__(self) -> tuple[Any, Iterator]:
        while self._in_group():
            self._ahead = None
        if self._ahead is None:
            raise StopIteration
        self._group = [self._ahead[0]]
        return self._group[0], self._members(self._group)


def _choose(pools: list[tuple], following: Callable[[tuple[int, ...]], Iterable[int]]) -> Iterator[tuple]:
    """Yields each way to take one item from every pool, where following says which positions may come after a path."""
    if not pools:
        yield ()
        return
    path, stack = (), [iter(following(()))]
    while stack:
        if (at := next(stack[-1], None)) is None:
            stack.pop()
            path = path[:-1]
        elif len(stack) == len(pools):
            yield tuple([pool[i] for pool, i in zip(pools, (*path, at))])
        else:
            path += (at,)
            stack.append(iter(following(path)))


def _pools(iterable: Iterable, r: int | None) -> tuple[list[tuple], int]:
    pool = tuple(iterable)
    if r is not None and r < 0:
        raise ValueError("r must be non-negative")
    return [pool] * (len(pool) if r is None else r), len(pool)


def product(*iterables: Iterable, repeat: int = 1) -> Iterator[tuple]:
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    pools = [tuple(iterable) for iterable in iterables] * repeat
    return _choose(pools, lambda path: range(len(pools[len(path)]) if all(pools) else 0))


def permutations(iterable: Iterable, r: int | None = None) -> Iterator[tuple]:
    pools, n = _pools(iterable, r)
    return _choose(pools, lambda path: [i for i in range(n) if i not in path and len(pools) <= n])


def combinations(iterable: Iterable, r: int) -> Iterator[tuple]:
    pools, n = _pools(iterable, r)
    return _choose(pools, lambda path: range(path[-1] + 1 if path else 0, n - r + len(path) + 1))


def combinations_with_replacement(iterable: Iterable, r: int) -> Iterator[tuple]:
    pools, n = _pools(iterable, r)
    return _choose(pools, lambda path: range(path[-1] if path else 0, n))


make_builtins()
