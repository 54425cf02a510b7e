"""Regular expressions. The function _compile, and the matching, are written in Go."""

NOFLAG = 0
I = IGNORECASE = 2
M = MULTILINE = 8
S = DOTALL = 16
U = UNICODE = 32
X = VERBOSE = 64
A = ASCII = 256
RegexFlag = int

_SEARCH, _SEARCH_ON, _MATCH, _FULL_MATCH = range(4)
_END = 2**63 - 1


class error(Exception):
    def __init__(self, msg: str, pattern: str | bytes | None = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        if pattern is not None and pos is not None:
            newline = "\n" if isinstance(pattern, str) else b"\n"
            self.lineno, self.colno = pattern.count(newline, 0, pos) + 1, pos - pattern.rfind(newline, 0, pos)
            msg += f" at position {pos}" + (f" (line {self.lineno}, column {self.colno})" if newline in pattern else "")
        super().__init__(msg)


class Match:
    def __init__(self, pattern: "Pattern", string: str | bytes, pos: int, endpos: int, marks: tuple[int, ...]) -> None:
        self.re, self.string, self._bounds, self._marks = pattern, string, (pos, endpos), marks

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={self[0]!r:.50}>"

    pos = property(lambda self: max(0, self._bounds[0]))
    endpos = property(lambda self: min(len(self.string), self._bounds[1]))
    lastindex = property(lambda self: None if self._marks[-1] < 0 else self._marks[-1])
    lastgroup = property(lambda self: self.re._names[self.lastindex or 0] or None)

    def span(self, group: int | str = 0) -> tuple[int, int]:
        n = self.re._numbers.get(group)
        if n is None:
            raise IndexError("no such group")
        return self._marks[2 * n], self._marks[2 * n + 1]

    def start(self, group: int | str = 0) -> int:
        return self.span(group)[0]

    def end(self, group: int | str = 0) -> int:
        return self.span(group)[1]

    def _text(self, group: int | str, default: object = None) -> object:
        start, end = self.span(group)
        return default if end < 0 else self.string[start:end]

    __getitem__ = _text

    def group(self, first: int | str = 0, /, *others: int | str) -> object:
        return tuple([self._text(group) for group in (first, *others)]) if others else self._text(first)

    def groups(self, default: object = None) -> tuple:
        return tuple([self._text(n + 1, default) for n in range(self.re.groups)])

    def groupdict(self, default: object = None) -> dict:
        return {name: self._text(name, default) for name in self.re.groupindex}

    def expand(self, template: str | bytes) -> str | bytes:
        return self.re._expander(template)(self)


class Pattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self._run, self.flags, self._names = compiled = _compile(pattern, flags)
        if self._run is None:
            raise error(compiled[1], pattern, compiled[2] if compiled[2] >= 0 else None)
        self.pattern, self.groups, self._empty = pattern, len(self._names) - 1, pattern[:0]
        self.groupindex = {name: n for n, name in enumerate(self._names) if name}
        self._numbers = {n: n for n in range(len(self._names))} | self.groupindex

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __repr__(self) -> str:
        names = ["re." + name for name in ("IGNORECASE", "MULTILINE", "DOTALL", "VERBOSE", "ASCII") if self.flags & globals()[name]]
        return f"re.compile({self.pattern!r:.200}{', ' * bool(names)}{'|'.join(names)})"

    def _try(self, string: str | bytes, pos: int, endpos: int, mode: int) -> Match | None:
        marks = self._run(string, pos, endpos, mode)
        return marks and Match(self, string, pos, endpos, marks)

    def search(self, string: str | bytes, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._try(string, pos, endpos, _SEARCH)

    def match(self, string: str | bytes, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._try(string, pos, endpos, _MATCH)

    def fullmatch(self, string: str | bytes, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._try(string, pos, endpos, _FULL_MATCH)

    def finditer(self, string: str | bytes, pos: int = 0, endpos: int = _END) -> "Iterator[Match]":
        marks = self._run(string, pos, endpos, _SEARCH)

        def advance() -> Match | None:
            nonlocal marks
            found = marks and Match(self, string, pos, endpos, marks)
            marks = marks and self._run(string, marks[1], endpos, _SEARCH_ON if marks[0] == marks[1] else _SEARCH)
            return found

        return iter(advance, None)

    def findall(self, string: str | bytes, pos: int = 0, endpos: int = _END) -> list:
        matches = self.finditer(string, pos, endpos)
        if self.groups > 1:
            return [match.groups(self._empty) for match in matches]
        return [match._text(self.groups, self._empty) for match in matches]

    def _cut(self, string: str | bytes, limit: int, between: "Callable[[Match], Iterable]") -> tuple[list, int]:
        """The text around the matches, with what between makes of each; and their number."""
        pieces, end, count = [], 0, 0
        for match in self.finditer(string):
            if limit and count >= limit:
                break
            pieces += string[end : match._marks[0]], *between(match)
            end, count = match._marks[1], count + 1
        pieces.append(string[end:])
        return pieces, count

    def split(self, string: str | bytes, maxsplit: int = 0) -> list:
        return self._cut(string, maxsplit, Match.groups)[0]

    def subn(self, repl: "str | bytes | Callable", string: str | bytes, count: int = 0) -> tuple[str | bytes, int]:
        replace = repl if callable(repl) else self._expander(repl)
        pieces, count = self._cut(string, count, lambda match: (replace(match),))
        return self._empty.join([piece for piece in pieces if piece is not None]), count

    def sub(self, repl: "str | bytes | Callable", string: str | bytes, count: int = 0) -> str | bytes:
        return self.subn(repl, string, count)[0]

    def _expander(self, template: str | bytes) -> "Callable[[Match], str | bytes]":
        text = template if isinstance(template, str) else str(template, "latin-1")
        if "\\" not in text:
            return lambda match: template
        parts, _ = compile(r"(?s)\\(?:g<([^>]*)>|(0[0-7]{0,2}|[0-7]{3})|([0-9]{1,2})|(.?))")._cut(text, 0, self._escape)
        if text is not template:
            parts = [part.encode("latin-1") if isinstance(part, str) else part for part in parts]
        return lambda match: self._empty.join([match._text(part, self._empty) if isinstance(part, int) else part for part in parts])

    def _escape(self, escape: Match) -> tuple[str | int]:
        """What an escape in a template stands for: text, or the number of a group."""
        name, octal, number, other = escape.groups()
        if octal:
            return (chr(int(octal, 8)),)
        if other is None:
            group = number or name
            if not group.isdigit() and group not in self.groupindex:
                raise IndexError(f"unknown group name {group!r}")
            if group.isdigit() and int(group) > self.groups:
                raise error(f"invalid group reference {int(group)}", escape.string, escape.start(escape.lastindex))
            return (int(group) if group.isdigit() else self.groupindex[group],)
        if other == "g":
            raise error("missing <", escape.string, escape.end())
        if not other or other.isascii() and other.isalpha() and other not in "abfnrtv":
            raise error(f"bad escape {escape[0] if other else '(end of pattern)'}", escape.string, escape.start())
        return (dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\")).get(other, escape[0]),)


_cache: dict[tuple, Pattern] = {}


def purge() -> None:
    _cache.clear()


def compile(pattern: "str | bytes | Pattern", flags: int = 0) -> Pattern:
    if isinstance(pattern, Pattern):
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    compiled = _cache.get((pattern, flags))
    if compiled is None:
        if len(_cache) >= 512:
            purge()
        compiled = _cache[pattern, flags] = Pattern(pattern, flags)
    return compiled


def search(pattern: "str | bytes | Pattern", string: str | bytes, flags: int = 0) -> Match | None:
    return compile(pattern, flags).search(string)


def match(pattern: "str | bytes | Pattern", string: str | bytes, flags: int = 0) -> Match | None:
    return compile(pattern, flags).match(string)


def fullmatch(pattern: "str | bytes | Pattern", string: str | bytes, flags: int = 0) -> Match | None:
    return compile(pattern, flags).fullmatch(string)


def finditer(pattern: "str | bytes | Pattern", string: str | bytes, flags: int = 0) -> "Iterator[Match]":
    return compile(pattern, flags).finditer(string)


def findall(pattern: "str | bytes | Pattern", string: str | bytes, flags: int = 0) -> list:
    return compile(pattern, flags).findall(string)


def split(pattern: "str | bytes | Pattern", string: str | bytes, maxsplit: int = 0, flags: int = 0) -> list:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: "str | bytes | Pattern", repl: "str | bytes | Callable", string: str | bytes, count: int = 0, flags: int = 0) -> str | bytes:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: "str | bytes | Pattern", repl: "str | bytes | Callable", string: str | bytes, count: int = 0, flags: int = 0) -> tuple:
    return compile(pattern, flags).subn(repl, string, count)


_ESCAPES = {ord(c): "\\" + c for c in " \t\n\r\v\f#$&()*+-.?[\\]^{|}~"}


def escape(pattern: str | bytes) -> str | bytes:
    if isinstance(pattern, str):
        return pattern.translate(_ESCAPES)
    return str(pattern, "latin-1").translate(_ESCAPES).encode("latin-1")
