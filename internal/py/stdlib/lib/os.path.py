"""File names, with the conventions of Linux."""

import posix
from posix import fspath as _fspath

sep, altsep, curdir, pardir, extsep, pathsep = "/", None, ".", "..", ".", ":"


def isabs(path: str) -> bool:
    return _fspath(path).startswith((sep, _DRIVE))


# A Windows host's working directory begins with a drive.
_DRIVE = posix.getcwd().partition(sep)[0] + sep


def join(path: str, *parts: str) -> str:
    path = _fspath(path)
    for part in parts:
        if not isinstance(part, str) and not hasattr(part, "__fspath__"):
            raise TypeError(f"join() argument must be str, bytes, or os.PathLike object, not '{type(part).__name__}'")
        if isabs(part):
            path = ""
        elif path and not path.endswith(sep):
            path += sep
        path += _fspath(part)
    return path


def split(path: str) -> tuple[str, str]:
    head, slash, tail = _fspath(path).rpartition(sep)
    return head.rstrip(sep) or head + slash, tail


def dirname(path: str) -> str:
    return split(path)[0]


def basename(path: str) -> str:
    return split(path)[1]


def splitext(path: str) -> tuple[str, str]:
    path = _fspath(path)
    if extsep not in basename(path).lstrip(extsep):
        return path, ""
    dot = path.rindex(extsep)
    return path[:dot], path[dot:]


def splitdrive(path: str) -> tuple[str, str]:
    return "", _fspath(path)


normcase = _fspath


def _parts(path: str) -> list[str]:
    return [part for part in _fspath(path).split(sep) if part not in ("", curdir)]


def normpath(path: str) -> str:
    path, kept = _fspath(path), []
    slashes = len(path) - len(path.lstrip(sep))
    for part in _parts(path):
        if part == pardir and kept and kept[-1] != pardir:
            kept.pop()
        elif part != pardir or not slashes:
            kept.append(part)
    return sep * (slashes if slashes <= 2 else 1) + sep.join(kept) or curdir


def abspath(path: str) -> str:
    return normpath(join(posix.getcwd(), _fspath(path)))


def realpath(path: str, *, strict: bool = False) -> str:
    resolved, pending, links = _DRIVE, _parts(join(posix.getcwd(), _fspath(path)).removeprefix(_DRIVE)), 0
    while pending:
        step = normpath(join(resolved, pending.pop(0)))
        if links < 40 and islink(step):  # Linux gives up on a loop at the same count
            target = posix.readlink(step)
            step, pending, links = sep if isabs(target) else resolved, _parts(target) + pending, links + 1
        resolved = step
    if strict:
        posix._stat(resolved)
    return resolved


def commonprefix(sequences: "Sequence[Sequence]") -> "Sequence":
    if not sequences:
        return ""
    first, last = min(sequences), max(sequences)
    return first[: next((i for i, item in enumerate(first) if item != last[i]), len(first))]


def commonpath(paths: "Sequence[str]") -> str:
    if not paths:
        raise ValueError("commonpath() arg is an empty sequence")
    if len({isabs(path) for path in paths}) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    return sep * isabs(paths[0]) + sep.join(commonprefix([_parts(path) for path in paths]))


def relpath(path: str, start: str | None = None) -> str:
    if not path:
        raise ValueError("no path specified")
    target, origin = _parts(abspath(path)), _parts(abspath(start or curdir))
    shared = len(commonprefix([target, origin]))
    return sep.join([pardir] * (len(origin) - shared) + target[shared:]) or curdir


def expanduser(path: str) -> str:
    from os import environ

    path = _fspath(path)
    if (path == "~" or path.startswith("~/")) and "HOME" in environ:
        return environ["HOME"].rstrip(sep) + path[1:] or sep
    return path


def expandvars(path: str) -> str:
    import re
    from os import environ

    return re.sub(r"\$(\w+|\{[^}]*\})", lambda m: environ.get(m[1].strip("{}"), m[0]), _fspath(path), flags=re.ASCII)


def _kind(path: str) -> int:
    """The file type's bits of st_mode, or 0 if there is no such file."""
    try:
        return posix._stat(path)[0] & 0o170000
    except (OSError, ValueError):
        return 0


def exists(path: str) -> bool:
    return _kind(path) != 0


def isdir(path: str) -> bool:
    return _kind(path) == 0o040000


def isfile(path: str) -> bool:
    return _kind(path) == 0o100000


def islink(path: str) -> bool:
    try:
        return bool(posix.readlink(path))
    except (OSError, ValueError):
        return False


def lexists(path: str) -> bool:
    return exists(path) or islink(path)


def samefile(first: str, second: str) -> bool:
    return realpath(first, strict=True) == realpath(second, strict=True)


def getsize(path: str) -> int:
    return posix._stat(path)[1]


def getmtime(path: str) -> float:
    return posix._stat(path)[2] / 1e9
