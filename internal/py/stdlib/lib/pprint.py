"""Printing nested data over several lines."""

import sys

from _aclsh import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Iterable

_BRACKETS = {dict.__repr__: "{}", list.__repr__: "[]", tuple.__repr__: "()"}
_OWN_LAYOUT = "bytes bytearray OrderedDict defaultdict Counter ChainMap deque UserDict SimpleNamespace mappingproxy".split()


class _Rank:
    """Sorts anything: values that have no order go by the name of their type."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: _Rank) -> bool:
        try:
            return self.value < other.value
        except TypeError:
            return str(type(self.value)) < str(type(other.value))


class PrettyPrinter:
    def __init__(self, indent: int = 1, width: int = 80, depth: int | None = None, stream: IO[str] | None = None, *,
                 compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False) -> None:
        for wrong, complaint in ((indent < 0, "indent must be >= 0"), (depth is not None and depth <= 0, "depth must be > 0"),
                                 (not width, "width must be != 0")):
            if wrong:
                raise ValueError(complaint)
        self._indent, self._width, self._depth, self._stream = indent, width, depth, stream or sys.stdout
        self._compact, self._sort_dicts, self._underscores = compact, sort_dicts, underscore_numbers

    def pprint(self, object: Any) -> None:
        self._stream.write(self.pformat(object) + "\n")

    def pformat(self, object: Any) -> str:
        return self._lay_out(object, 0, 0, ())

    def _items(self, mapping: dict) -> Iterable[tuple]:
        return sorted(mapping.items(), key=lambda item: _Rank(item[0])) if self._sort_dicts else mapping.items()

    def _one_line(self, value: Any, outer: tuple[int, ...]) -> str:
        """outer has the id of each container around the value."""
        if self._underscores and type(value).__repr__ == int.__repr__:
            return f"{value:_d}"
        if not (brackets := _BRACKETS.get(type(value).__repr__)) or not value:
            return repr(value)
        inner = *outer, id(value)
        if self._depth and len(outer) >= self._depth:
            parts = ["..."]
        elif id(value) in outer:
            return f"<Recursion on {type(value).__name__} with id={id(value)}>"
        elif brackets == "{}":
            parts = [f"{self._one_line(k, inner)}: {self._one_line(v, inner)}" for k, v in self._items(value)]
        else:
            parts = [self._one_line(item, inner) for item in value]
        return brackets[0] + ", ".join(parts) + "," * (brackets == "()" and len(value) == 1) + brackets[1]

    def _lay_out(self, value: Any, column: int, reserve: int, outer: tuple[int, ...]) -> str:
        """Returns the text of a value that starts at column and must leave reserve columns after it."""
        text, kind, inner = self._one_line(value, outer), type(value), (*outer, id(value))
        if len(text) <= self._width - column - reserve or id(value) in outer:
            return text
        if kind.__repr__ == str.__repr__ and value:
            return self._string(value, column, reserve, bool(outer))
        if hasattr(kind, "__dataclass_fields__") and kind.__repr__.__module__ == "reprlib":
            pairs = [(f"{f.name}=", getattr(value, f.name)) for f in sys.modules["dataclasses"].fields(value) if f.repr]
            return f"{kind.__name__}({self._rows(pairs, column + len(kind.__name__) + 1, reserve, inner)})"
        if kind.__name__ in _OWN_LAYOUT:
            unsupported(f"pretty-printing a {kind.__name__} over several lines")
        if kind in (set, frozenset) and value:
            opening, closing = ("{", "}") if kind is set else ("frozenset({", "})")
            value = sorted(value, key=_Rank)
        elif kind.__repr__ in _BRACKETS and value:
            opening, closing = _BRACKETS[kind.__repr__]
            closing = ",)" if isinstance(value, tuple) and len(value) == 1 else closing
        else:
            return text
        column, reserve = column + len(opening) - 1 + self._indent, reserve + len(closing)
        if isinstance(value, dict):
            body = self._rows([(self._one_line(k, inner) + ": ", v) for k, v in self._items(value)], column, reserve, inner)
        elif self._compact:
            body = self._packed(value, column, reserve, inner)
        else:
            body = self._rows([("", item) for item in value], column, reserve, inner)
        return opening + " " * (self._indent - 1) + body + closing

    def _rows(self, entries: list[tuple[str, Any]], column: int, reserve: int, outer: tuple[int, ...]) -> str:
        return (",\n" + " " * column).join([label + self._lay_out(item, column + len(label), reserve if n == len(entries) else 1, outer)
                                            for n, (label, item) in enumerate(entries, 1)])

    def _packed(self, items: list, column: int, reserve: int, outer: tuple[int, ...]) -> str:
        rows, open_row = [], False
        for n, item in enumerate(items, 1):
            text, room = self._one_line(item, outer), self._width - column - 1 - (reserve if n == len(items) else 0)
            if open_row and len(rows[-1]) + 2 + len(text) <= room:
                rows[-1] += ", " + text
            else:
                open_row = len(text) <= room
                rows.append(text if open_row else self._lay_out(item, column, reserve if n == len(items) else 1, outer))
        return (",\n" + " " * column).join(rows)

    def _string(self, text: str, column: int, reserve: int, nested: bool) -> str:
        """Breaks a string into adjacent literals, after line ends and spaces."""
        import re
        column, reserve = column + (not nested), reserve + (not nested)
        words = [word for line in text.splitlines(True) for word in re.findall(r"\S*\s*", line)]  # "" ends a line
        chunks = [""]
        for n, word in enumerate(words, 2):
            room = self._width - column - (reserve if n == len(words) else 0)
            if not word or chunks[-1] and len(repr(chunks[-1] + word)) > room:
                chunks.append("")
            chunks[-1] += word
        literals = ("\n" + " " * column).join(map(repr, chunks[:-1]))
        return literals if nested or len(chunks) == 2 else f"({literals})"


def pformat(object: Any, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool) -> str:
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pprint(object: Any, stream: IO[str] | None = None, indent: int = 1, width: int = 80, depth: int | None = None,
           **options: bool) -> None:
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)
