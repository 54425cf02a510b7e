"""Text files, and files in memory. Binary files on disk are written in Go."""

import posix
from posix import BufferedRandom, BufferedReader, BufferedWriter, UnsupportedOperation

DEFAULT_BUFFER_SIZE = 8192
SEEK_SET, SEEK_CUR, SEEK_END = range(3)


class _StreamType(type):
    """Makes the files that are written in Go count as instances too."""

    def __instancecheck__(cls, instance: object) -> bool:
        kind = type(instance)
        if kind.__module__ == "_io" and not isinstance(kind, _StreamType):
            kind = TextIOWrapper if kind.__name__ == "TextIOWrapper" else BufferedIOBase
        return issubclass(kind, cls)


class IOBase(metaclass=_StreamType):
    closed = False

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def close(self) -> None:
        self.closed = True

    def __enter__(self) -> "IOBase":
        self._check_open()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def __iter__(self) -> "IOBase":
        return self

    def __next__(self) -> str | bytes:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def readlines(self, hint: int | None = -1) -> list:
        lines, size = [], 0
        for line in self:
            lines.append(line)
            size += len(line)
            if hint is not None and 0 < hint < size:
                break
        return lines

    def writelines(self, lines: "Iterable") -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        self._check_open()

    def fileno(self) -> int:
        raise UnsupportedOperation("fileno")

    def isatty(self) -> bool:
        return False

    readable = seekable = writable = isatty


class RawIOBase(IOBase):
    pass


class BufferedIOBase(IOBase):
    pass


class TextIOBase(IOBase):
    encoding = errors = newlines = None


def _unify_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _line_end(text: str, start: int, newline: str | None) -> int:
    """Where the line at start ends. Without a newline, each usual ending counts."""
    end = text.find(newline or "\n", start)
    end = len(text) if end < 0 else end + len(newline or "\n")
    if not newline and (cr := text.find("\r", start, end)) >= 0 and not text.startswith("\r\n", cr):
        return cr + 1
    return end


def _check_newline(newline: str | None) -> None:
    if newline not in (None, "", "\n", "\r", "\r\n"):
        raise ValueError(f"illegal newline value: {newline}")


class _InMemory:
    """What StringIO and BytesIO share. Each has a _position and a _contents method."""

    def readable(self) -> bool:
        return True

    seekable = writable = readable

    def tell(self) -> int:
        self._check_open()
        return self._position

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        if whence not in range(3):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if whence == SEEK_SET and offset < 0:
            raise ValueError(f"negative seek value {offset}")
        self._position = max(0, offset + (0, self._position, len(self._contents()))[whence])
        return self._position

    def _take(self, size: int | None, end: int) -> "str | bytearray":
        start = self._position
        if size is not None and size >= 0:
            end = min(end, start + size)
        self._position = max(start, end)
        return self._contents()[start:end]


class StringIO(_InMemory, TextIOBase):
    __module__ = "_io"

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        _check_newline(newline)
        self._newline = newline
        self._pieces: list[str] = []  # joined only when read, so that writing takes linear time
        self._size = self._position = 0
        StringIO.write(self, "" if initial_value is None else initial_value)
        self._position = 0

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")

    def getvalue(self) -> str:
        self._check_open()
        if len(self._pieces) != 1:
            self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    _contents = getvalue

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got '{type(text).__name__}'")
        self._check_open()
        if not text:
            return 0
        stored = _unify_newlines(text) if self._newline is None else text.replace("\n", self._newline or "\n")
        start, end = self._position, self._position + len(stored)
        if start == self._size:
            self._pieces.append(stored)
        else:
            old = self._contents()
            self._pieces = [old[:start].ljust(start, "\0"), stored, old[end:]]
        self._position, self._size = end, max(end, self._size)
        return len(text)

    def read(self, size: int | None = -1) -> str:
        return self._take(size, self._size)

    def readline(self, size: int | None = -1) -> str:
        return self._take(size, _line_end(self._contents(), self._position, self._newline))

    def truncate(self, size: int | None = None) -> int:
        size = self._position if size is None else size
        self._pieces, self._size = [self._contents()[:size]], min(size, self._size)
        return size


class BytesIO(_InMemory, BufferedIOBase):
    __module__ = "_io"

    def __init__(self, initial_bytes: bytes | None = b"") -> None:
        self._data = bytearray(b"" if initial_bytes is None else _as_bytes(initial_bytes))
        self._position = 0

    def _contents(self) -> bytearray:
        self._check_open()
        return self._data

    def getvalue(self) -> bytes:
        return bytes(self._contents())

    def getbuffer(self) -> memoryview:
        return memoryview(self._contents())

    def write(self, data: bytes) -> int:
        data, contents = _as_bytes(data), self._contents()
        if data and self._position > len(contents):
            contents += bytes(self._position - len(contents))
        contents[self._position : self._position + len(data)] = data
        self._position += len(data)
        return len(data)

    def read(self, size: int | None = -1) -> bytes:
        return bytes(self._take(size, len(self._data)))

    read1 = read

    def readinto(self, buffer: bytearray) -> int:
        view = memoryview(buffer).cast("B")
        data = self.read(len(view))
        view[: len(data)] = data
        return len(data)

    def readline(self, size: int | None = -1) -> bytes:
        return bytes(self._take(size, self._data.find(b"\n", self._position) + 1 or len(self._data)))

    def truncate(self, size: int | None = None) -> int:
        size = self._position if size is None else size
        del self._contents()[size:]
        return size


def _as_bytes(data: object) -> bytes:
    if type(data) is bytes or type(data) is bytearray:
        return bytes(data)
    return b"".replace(b"", data)  # takes any bytes-like object, and nothing else


class TextIOWrapper(TextIOBase):
    __module__ = "_io"

    def __init__(
        self, buffer: BufferedIOBase, encoding: str | None = None, errors: str | None = None,
        newline: str | None = None, line_buffering: bool = False, write_through: bool = False,
    ) -> None:
        _check_newline(newline)
        self.buffer, self.encoding, self.errors = buffer, encoding or "utf-8", errors or "strict"
        self.line_buffering, self.write_through, self._newline = line_buffering, write_through, newline
        self._mark = "".encode(self.encoding)  # the byte order mark, if there is one
        self._wide = len(self._encode("\n")) > 1
        self._ahead = ""  # decoded, but with its newlines as they are in the file

    def __repr__(self) -> str:
        known = [f" {name}={getattr(self, name)!r}" for name in ("name", "mode", "encoding") if hasattr(self, name)]
        return f"<_io.TextIOWrapper{''.join(known)}>"

    closed = property(lambda self: self.buffer.closed)
    name = property(lambda self: self.buffer.name)

    def close(self) -> None:
        self.buffer.close()

    def detach(self) -> BufferedIOBase:
        return self.buffer

    def fileno(self) -> int:
        return self.buffer.fileno()

    def readable(self) -> bool:
        return self.buffer.readable()

    def seekable(self) -> bool:
        return self.buffer.seekable()

    def writable(self) -> bool:
        return self.buffer.writable()

    def _encode(self, text: str) -> bytes:
        data = text.encode(self.encoding, self.errors)
        return data[len(self._mark) :] if self._mark else data

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if not self.buffer.writable():
            raise UnsupportedOperation("not writable")
        data = self._encode(text.replace("\n", self._newline) if self._newline else text)
        if self._ahead:
            self.seek(self.tell())
        if self._mark and self.buffer.seekable() and self.buffer.tell() == 0:
            data = self._mark + data
        self.buffer.write(data)
        return len(text)

    def _fill(self, whole: bool) -> bool:
        """Decodes one more line or all of them, and says whether there was any."""
        if not self.buffer.readable():
            raise UnsupportedOperation("not readable")
        data = self.buffer.read() if whole or self._wide else self.buffer.readline()
        self._ahead += data.decode(self.encoding, self.errors)
        return bool(data)

    def _take(self, end: int) -> str:
        text, self._ahead = self._ahead[:end], self._ahead[end:]
        return _unify_newlines(text) if self._newline is None and "\r" in text else text

    def read(self, size: int | None = -1) -> str:
        if size is None or size < 0:
            self._fill(True)
            return self._take(len(self._ahead))
        pieces = []
        while size > 0 and (piece := self.readline(size)):
            pieces.append(piece)
            size -= len(piece)
        return "".join(pieces)

    def readline(self, size: int | None = -1) -> str:
        if not self._ahead:
            self._fill(False)
        while self._newline and self._newline not in self._ahead and self._fill(False):
            pass
        end = _line_end(self._ahead, 0, self._newline)
        if size is not None and 0 <= size < end:
            end = size + (self._newline is None and size > 0 and self._ahead.startswith("\r\n", size - 1))
        return self._take(end)

    def tell(self) -> int:
        return self.buffer.tell() - len(self._encode(self._ahead))

    def seek(self, position: int, whence: int = SEEK_SET) -> int:
        if whence != SEEK_SET and position != 0:
            raise UnsupportedOperation(f"can't do nonzero {'cur' if whence == SEEK_CUR else 'end'}-relative seeks")
        if whence == SEEK_CUR:
            return self.tell()
        self._ahead = ""
        return self.buffer.seek(position, whence)

    def truncate(self, size: int | None = None) -> int:
        return self.buffer.truncate(self.tell() if size is None else size)


def _open_flags(mode: str) -> int:
    if set(mode) - set("rwxabt+") or len(set(mode)) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    if "b" in mode and "t" in mode:
        raise ValueError("can't have text and binary mode at once")
    purposes = [c for c in mode if c in "rwxa"]
    if len(purposes) != 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if "r" in mode:
        return posix.O_RDWR if "+" in mode else posix.O_RDONLY
    how = {"w": posix.O_TRUNC, "x": posix.O_EXCL, "a": posix.O_APPEND}[purposes[0]]
    return how | posix.O_CREAT | (posix.O_RDWR if "+" in mode else posix.O_WRONLY)


def open(
    file: "str | bytes | os.PathLike | int", mode: str = "r", buffering: int = -1, encoding: str | None = None,
    errors: str | None = None, newline: str | None = None, closefd: bool = True, opener: "Callable | None" = None,
) -> IOBase:
    flags = _open_flags(mode)
    if "b" in mode:
        for what, given in (("an encoding", encoding), ("an errors", errors), ("a newline", newline)):
            if given is not None:
                raise ValueError(f"binary mode doesn't take {what} argument")
    if isinstance(file, int):
        binary = posix._file(file)
    else:
        file = posix.fspath(file)
        binary = posix._adopt(opener(file, flags) if opener else posix.open(file, flags, 0o666), file)
    if "a" in mode and binary.seekable():
        binary.seek(0, SEEK_END)
    if "b" in mode:
        return binary
    text = TextIOWrapper(binary, encoding, errors, newline, buffering == 1)
    text.mode = mode
    return text
