"""JSON. The functions _decode and _encode are written in Go."""


class JSONDecodeError(ValueError):
    __module__ = "json.decoder"

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


def _skip_space(s: str, start: int) -> int:
    return len(s) - len(s[start:].lstrip(" \t\n\r"))


class JSONDecoder:
    def __init__(
        self, *, object_hook: "Callable | None" = None, parse_float: "Callable | None" = None,
        parse_int: "Callable | None" = None, parse_constant: "Callable | None" = None, strict: bool = True,
        object_pairs_hook: "Callable | None" = None,
    ) -> None:
        self.object_hook, self.object_pairs_hook, self.strict = object_hook, object_pairs_hook, strict
        self.parse_float, self.parse_int, self.parse_constant = parse_float or float, parse_int or int, parse_constant or float

    def _fail(self, msg: str, doc: str, pos: int) -> None:
        raise JSONDecodeError(msg, doc, pos)

    def raw_decode(self, s: str, idx: int = 0) -> tuple[object, int]:
        return _decode(self, s, idx)

    def decode(self, s: str) -> object:
        value, end = self.raw_decode(s, _skip_space(s, 0))
        if _skip_space(s, end) != len(s):
            self._fail("Extra data", s, _skip_space(s, end))
        return value


class JSONEncoder:
    def __init__(
        self, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True, allow_nan: bool = True,
        sort_keys: bool = False, indent: int | str | None = None, separators: tuple[str, str] | None = None,
        default: "Callable | None" = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        self.item_separator, self.key_separator = separators or (", " if indent is None else ",", ": ")
        if default is not None:
            self.default = default

    @property
    def _indent(self) -> str | None:
        return " " * self.indent if isinstance(self.indent, int) else self.indent

    def default(self, o: object) -> object:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def iterencode(self, o: object) -> "Iterator[str]":
        return iter([_encode(self, o)])

    def encode(self, o: object) -> str:
        return "".join(self.iterencode(o))


def dumps(obj: object, *, cls: type | None = None, **settings: object) -> str:
    return (cls or JSONEncoder)(**settings).encode(obj)


def dump(obj: object, fp: "io.TextIOBase", *, cls: type | None = None, **settings: object) -> None:
    for chunk in (cls or JSONEncoder)(**settings).iterencode(obj):
        fp.write(chunk)


def loads(s: str | bytes, *, cls: type | None = None, **settings: object) -> object:
    if isinstance(s, (bytes, bytearray)):
        s = s.decode("utf-16" if s.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    elif not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return (cls or JSONDecoder)(**settings).decode(s)


def load(fp: "io.IOBase", **settings: object) -> object:
    return loads(fp.read(), **settings)


def __getattr__(name: str) -> object:
    if name in ("decoder", "encoder"):
        return __import__(__name__)  # this module holds the classes of both
    if name.startswith("_"):
        raise AttributeError(f"module 'json' has no attribute '{name}'")
    __import__("_aclsh").missing(f"aclsh's module 'json' has no attribute '{name}'")
