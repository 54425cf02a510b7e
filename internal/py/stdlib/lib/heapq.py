"""A priority queue kept in a list."""

from _aclsh import make_builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator


def _rise(heap: list, at: int, top: int = 0) -> None:
    while at > top and heap[at] < heap[parent := (at - 1) // 2]:
        heap[at], heap[parent], at = heap[parent], heap[at], parent


def _sink(heap: list, top: int) -> None:
    """Takes an item to the bottom and lets it rise, which orders ties as CPython does."""
    at = top
    while (child := 2 * at + 1) < len(heap):
        child += child + 1 < len(heap) and not heap[child] < heap[child + 1]
        heap[at], heap[child], at = heap[child], heap[at], child
    _rise(heap, at, top)


def heappush(heap: list, item: Any, /) -> None:
    heap.append(item)
    _rise(heap, len(heap) - 1)


def heapreplace(heap: list, item: Any, /) -> Any:
    if not heap:
        raise IndexError("index out of range")
    smallest, heap[0] = heap[0], item
    _sink(heap, 0)
    return smallest


def heappop(heap: list, /) -> Any:
    return heap.pop() if len(heap) == 1 else heapreplace(heap, heap and heap.pop())


def heappushpop(heap: list, item: Any, /) -> Any:
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(heap: list, /) -> None:
    for top in range(len(heap) // 2 - 1, -1, -1):
        _sink(heap, top)


def nsmallest(n: int, iterable: Iterable, key: Callable | None = None) -> list:
    return sorted(iterable, key=key)[:max(n, 0)]


def nlargest(n: int, iterable: Iterable, key: Callable | None = None) -> list:
    return sorted(iterable, key=key, reverse=True)[:max(n, 0)]


def merge(*iterables: Iterable, key: Callable | None = None, reverse: bool = False) -> Iterator:
    sources = [((item if key is None else key(item), item) for item in iterable) for iterable in iterables]
    heads = {source: head for source in sources if (head := next(source, None))}
    while heads:
        source = (max if reverse else min)(heads, key=lambda source: heads[source][0])
        yield heads[source][1]
        heads[source] = next(source, None)
        if heads[source] is None:
            del heads[source]


make_builtins()
