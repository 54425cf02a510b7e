"""Paths as objects. They are POSIX paths on every host."""

import os

from _aclsh import missing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Callable, Iterator


def _comparison(test: Callable[[tuple, tuple], bool]) -> Callable:
    return lambda self, other: test(self.parts, other.parts) if isinstance(other, PurePath) else NotImplemented


class PurePath:
    __eq__, __lt__, __le__, __gt__, __ge__ = map(_comparison, [tuple.__eq__, tuple.__lt__, tuple.__le__, tuple.__gt__, tuple.__ge__])
    drive = ""

    def __new__(cls, *args: str | os.PathLike) -> PurePath:
        self = object.__new__({PurePath: PurePosixPath, Path: PosixPath}.get(cls, cls))
        text = os.path.join("", *map(os.fspath, args))
        slashes = len(text) - len(text.lstrip("/"))
        self.root = self.anchor = "//" if slashes == 2 else "/" * bool(slashes)
        self._names = [name for name in text.split("/") if name not in ("", ".")]
        self.parts = (self.root,) * bool(slashes) + tuple(self._names)
        return self

    def __str__(self) -> str:
        return self.root + "/".join(self._names) or "."

    __fspath__ = as_posix = __str__

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __hash__(self) -> int:
        return hash(self.parts)

    def joinpath(self, *args: str | os.PathLike) -> PurePath:
        return type(self)(self, *args)

    def __truediv__(self, other: str | os.PathLike) -> PurePath:
        return type(self)(self, other) if isinstance(other, (str, os.PathLike)) else NotImplemented

    def __rtruediv__(self, other: str | os.PathLike) -> PurePath:
        return type(self)(other, self) if isinstance(other, (str, os.PathLike)) else NotImplemented

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffix(self) -> str:
        stem, dot, extension = self.name.rpartition(".")
        return dot + extension if stem and extension else ""

    @property
    def suffixes(self) -> list[str]:
        return [] if self.name.endswith(".") else ["." + part for part in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    @property
    def parent(self) -> PurePath:
        return type(self)(self.root, *self._names[:-1])

    @property
    def parents(self) -> tuple[PurePath, ...]:
        return tuple([type(self)(self.root, *self._names[:n]) for n in reversed(range(len(self._names)))])

    def with_name(self, name: str) -> PurePath:
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        if name in ("", ".") or "/" in name:
            raise ValueError(f"Invalid name {name!r}")
        return self.parent / name

    def with_stem(self, stem: str) -> PurePath:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> PurePath:
        if "/" in suffix or suffix == "." or suffix and suffix[0] != ".":
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return bool(self.root)

    def is_relative_to(self, *other: str | os.PathLike) -> bool:
        base = PurePath(*other)
        return self.root == base.root and self.parts[:len(base.parts)] == base.parts

    def relative_to(self, *other: str | os.PathLike) -> PurePath:
        base = PurePath(*other)
        if not self.is_relative_to(base):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(base) if base.parts else ''!r} "
                             "OR one path is relative and the other is absolute.")
        return type(self)(*self.parts[len(base.parts):])

    def match(self, path_pattern: str) -> bool:
        from fnmatch import fnmatchcase
        pattern = PurePath(path_pattern)
        if not pattern.parts:
            raise ValueError("empty pattern")
        tail = self.parts if pattern.root else self.parts[-len(pattern.parts):]
        return len(tail) == len(pattern.parts) and all(map(fnmatchcase, tail, pattern.parts))

    def __getattr__(self, name: str) -> Any:
        if name in ("as_uri group hardlink_to is_block_device is_char_device is_fifo is_mount is_reserved is_socket lchmod "
                    "link_to lstat owner symlink_to").split():
            missing(f"aclsh's paths have no attribute '{name}'")
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")


class PurePosixPath(PurePath):
    pass


def _method(function: Callable) -> Callable:
    return lambda self, *args: function(self, *args)


class Path(PurePath):
    exists, is_dir, is_file, is_symlink, samefile, stat, chmod, rmdir = map(_method, [
        os.path.exists, os.path.isdir, os.path.isfile, os.path.islink, os.path.samefile, os.stat, os.chmod, os.rmdir])

    @classmethod
    def cwd(cls) -> Path:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Path:
        return cls("~").expanduser()

    def expanduser(self) -> Path:
        expanded = os.path.expanduser(str(self))
        if expanded.startswith("~"):
            raise RuntimeError("Could not determine home directory.")
        return type(self)(expanded)

    def absolute(self) -> Path:
        return self.cwd() / self

    def resolve(self, strict: bool = False) -> Path:
        return type(self)(os.path.realpath(self, strict=strict))

    def readlink(self) -> Path:
        return type(self)(os.readlink(self))

    def iterdir(self) -> Iterator[Path]:
        for name in os.listdir(self):
            yield self / name

    def glob(self, pattern: str) -> Iterator[Path]:
        from glob import iglob
        if not pattern:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        if pattern.startswith("/"):
            raise NotImplementedError("Non-relative patterns are unsupported")
        folders_only = pattern.endswith("**")
        if folders_only and self.is_dir():
            yield from [self] * (not pattern.strip("*/"))
        found = iglob(pattern + "/" * folders_only, root_dir=self, recursive=True, include_hidden=True)
        yield from dict.fromkeys([self / path for path in found])

    def rglob(self, pattern: str) -> Iterator[Path]:
        return self.glob(f"**/{pattern}")

    def open(self, mode: str = "r", buffering: int = -1, encoding: str | None = None, errors: str | None = None,
             newline: str | None = None) -> IO:
        return open(str(self), mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        with self.open(encoding=encoding, errors=errors) as file:
            return file.read()

    def write_bytes(self, data: bytes) -> int:
        if isinstance(data, str):  # before the file is emptied
            raise TypeError("memoryview: a bytes-like object is required, not 'str'")
        with self.open("wb") as file:
            return file.write(data)

    def write_text(self, data: str, encoding: str | None = None, errors: str | None = None, newline: str | None = None) -> int:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        os.close(os.open(self, os.O_CREAT | os.O_WRONLY | (0 if exist_ok else os.O_EXCL), mode))

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if parents:
            os.makedirs(self, mode, exist_ok)
        elif not (exist_ok and self.is_dir()):
            os.mkdir(self, mode)

    def unlink(self, missing_ok: bool = False) -> None:
        if not missing_ok or os.path.lexists(self):
            os.remove(self)

    def rename(self, target: str | os.PathLike) -> Path:
        os.rename(self, target)
        return type(self)(target)

    replace = rename


class PosixPath(Path, PurePosixPath):
    pass
