"""Temporary files and folders. Names are numbered, not random, so that runs repeat."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Callable, Iterator

tempdir: str | None = None
_numbers = iter(range(1, 1 << 62))


def gettempdir() -> str:
    """Returns the first of the usual folders that scripts may use, or else the current one."""
    usual = [*map(os.environ.get, ["TMPDIR", "TEMP", "TMP"]), "/tmp"]
    return tempdir or os.path.abspath(next((folder for folder in usual if folder and os.path.isdir(folder)), "."))


def gettempprefix() -> str:
    return "tmp"


def _create(make: Callable[[str], Any], suffix: str | None, prefix: str | None, dir: str | None) -> tuple[Any, str]:
    while True:
        name = f"{'tmp' if prefix is None else prefix}{next(_numbers):08}{suffix or ''}"
        path = os.path.join(gettempdir() if dir is None else dir, name)
        try:
            return make(path), path
        except FileExistsError:
            pass


def mkdtemp(suffix: str | None = None, prefix: str | None = None, dir: str | None = None) -> str:
    return _create(lambda path: os.mkdir(path, 0o700), suffix, prefix, dir)[1]


def mkstemp(suffix: str | None = None, prefix: str | None = None, dir: str | None = None, text: bool = False) -> tuple[int, str]:
    fd, path = _create(lambda path: os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), suffix, prefix, dir)
    return fd, os.path.abspath(path)


class TemporaryDirectory:
    name = None

    def __init__(self, suffix: str | None = None, prefix: str | None = None, dir: str | None = None,
                 ignore_cleanup_errors: bool = False) -> None:
        self._ignore_errors, self._removed = ignore_cleanup_errors, False
        self.name = mkdtemp(suffix, prefix, dir)
        self._path = os.path.abspath(self.name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def __enter__(self) -> str:
        return self.name

    def cleanup(self, *details: Any) -> None:
        from shutil import rmtree
        if self.name and not self._removed and os.path.exists(self._path):
            rmtree(self._path, self._ignore_errors)
        self._removed = True  # another run may be given the same name next

    __exit__ = __del__ = cleanup


class NamedTemporaryFile:
    file, delete = None, False

    def __init__(self, mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None,
                 suffix: str | None = None, prefix: str | None = None, dir: str | None = None, delete: bool = True, *,
                 errors: str | None = None) -> None:
        fd, self.name = mkstemp(suffix, prefix, dir)
        self.delete = delete
        self.file: IO = open(fd, mode, buffering, encoding, errors, newline)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)

    def __iter__(self) -> Iterator:
        return iter(self.file)

    def __enter__(self) -> NamedTemporaryFile:
        return self

    def close(self, *details: Any) -> None:
        if self.file is not None:
            self.file.close()
        if self.delete:
            self.delete = False
            os.remove(self.name)

    __exit__ = __del__ = close


TemporaryFile = NamedTemporaryFile
