"""Files, folders and the environment, with the conventions of Linux."""

import os.path as path
import posix
from os.path import altsep, curdir, extsep, pardir, pathsep, sep
from posix import O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY
from posix import _exit, chdir, chmod, fspath, getcwd, listdir, mkdir, open, readlink, remove, rename, rmdir
from _aclsh import make_builtins

name, linesep, devnull = "posix", "\n", "/dev/null"
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
EX_OK = 0
error = OSError
replace, unlink = rename, remove


class _Environ(dict):
    """The script's own copy of the environment."""

    def __setitem__(self, key: str, value: str) -> None:
        for text in key, value:
            if not isinstance(text, str):
                raise TypeError(f"str expected, not {type(text).__name__}")
        super().__setitem__(key, value)

    def __repr__(self) -> str:
        return f"environ({dict(self)})"


environ = _Environ(posix.environ)


def getenv(key: str, default: object = None) -> object:
    return environ.get(key, default)


def putenv(name: str, value: str, /) -> None:
    """Only C code and child processes would see the change, and there are none."""


def unsetenv(name: str, /) -> None:
    """Likewise."""


def getpid() -> int:
    """A made-up number, the same on every run."""
    return 1000


def getuid() -> int:
    """A made-up user, who is not root."""
    return 1000


geteuid = getgid = getegid = getuid


def sched_getaffinity(pid: int, /) -> set[int]:
    return set(range(cpu_count()))


def cpu_count() -> int:
    """Script threads take turns, as on one processor."""
    return 1


def urandom(size: int) -> bytes:
    """Bytes that are the same on every run, and so unfit for secrets."""
    import random

    return random._entropy.randbytes(size)


class _PathLikeType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return hasattr(type(instance), "__fspath__") if cls is PathLike else cls in type(instance).__mro__


class PathLike(metaclass=_PathLikeType):
    def __class_getitem__(cls, item: object) -> type:
        return cls


def fsencode(filename: "str | bytes | PathLike") -> bytes:
    filename = fspath(filename)
    return filename.encode("utf-8", "surrogateescape") if isinstance(filename, str) else filename


def fsdecode(filename: "str | bytes | PathLike") -> str:
    filename = fspath(filename)
    return filename if isinstance(filename, str) else filename.decode("utf-8", "surrogateescape")


class stat_result:
    st_uid = st_gid = getuid()

    def __init__(self, mode: int, size: int, modified: int) -> None:
        self.st_mode, self.st_size, self.st_mtime_ns = mode, size, modified
        self.st_mtime = self.st_atime = self.st_ctime = modified / 1e9

    def __repr__(self) -> str:
        return f"os.stat_result(st_mode={self.st_mode}, st_size={self.st_size}, st_mtime={int(self.st_mtime)})"


def stat(path: "str | PathLike") -> stat_result:
    return stat_result(*posix._stat(path))


def fstat(fd: int) -> stat_result:
    return stat_result(*posix._fstat(fd))


def access(path: "str | PathLike", mode: int) -> bool:
    """Judges by the owner's permissions."""
    try:
        return stat(path).st_mode >> 6 & mode == mode
    except OSError:
        return False


def makedirs(name: "str | PathLike", mode: int = 0o777, exist_ok: bool = False) -> None:
    parent = path.dirname(fspath(name).rstrip(sep))
    if parent and not path.exists(parent):
        makedirs(parent, exist_ok=True)
    if not (exist_ok and path.isdir(name)):
        mkdir(name, mode)


def removedirs(name: "str | PathLike") -> None:
    rmdir(name)
    try:
        while name := path.dirname(fspath(name).rstrip(sep)):
            rmdir(name)
    except OSError:
        pass


class DirEntry:
    def __init__(self, folder: "str | PathLike", name: str) -> None:
        self.name, self.path = name, path.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return path.isdir(self) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return path.isfile(self) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return path.islink(self)

    def stat(self) -> stat_result:
        return stat(self)


class scandir:
    def __init__(self, path: "str | PathLike" = curdir) -> None:
        self._entries = iter([DirEntry(path, name) for name in listdir(path)])

    def __iter__(self) -> "scandir":
        return self

    __enter__ = __iter__

    def __next__(self) -> DirEntry:
        return next(self._entries)

    def close(self, *exc_info: object) -> None:
        self._entries = iter(())

    __exit__ = close


def walk(top: "str | PathLike", topdown: bool = True, onerror: "Callable | None" = None, followlinks: bool = False) -> "Iterator[tuple]":
    top, folders, files = fspath(top), [], []
    try:
        for entry in scandir(top):
            (folders if entry.is_dir() else files).append(entry.name)
    except OSError as e:
        if onerror:
            onerror(e)
        return
    if topdown:
        yield top, folders, files
    for folder in folders:
        if followlinks or not path.islink(path.join(top, folder)):
            yield from walk(path.join(top, folder), topdown, onerror, followlinks)
    if not topdown:
        yield top, folders, files


def fdopen(fd: int, *args: object, **kwargs: object) -> "io.IOBase":
    import io

    return io.open(fd, *args, **kwargs)


def close(fd: int) -> None:
    posix._file(fd).close()


def read(fd: int, length: int) -> bytes:
    return posix._file(fd).read(length)


def write(fd: int, data: bytes) -> int:
    return posix._file(fd).write(data)


def fsync(fd: int) -> None:
    """Writes reach the file at once, so this only checks the descriptor."""
    posix._file(fd if isinstance(fd, int) else fd.fileno())


def lseek(fd: int, position: int, whence: int) -> int:
    return posix._file(fd).seek(position, whence)


make_builtins()
