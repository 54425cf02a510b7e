"""Copying, moving and removing files and trees."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Callable, Iterable

    Name = str | os.PathLike


class Error(OSError):
    pass


class SameFileError(Error):
    pass


def copyfileobj(fsrc: IO, fdst: IO, length: int = 1 << 16) -> None:
    while chunk := fsrc.read(length):
        fdst.write(chunk)


def copyfile(src: Name, dst: Name) -> Name:
    if os.path.exists(dst) and os.path.samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    with open(src, "rb") as source, open(dst, "wb") as target:
        copyfileobj(source, target)
    return dst


def copymode(src: Name, dst: Name) -> None:
    os.chmod(dst, os.stat(src).st_mode & 0o777)


def _inside(src: Name, dst: Name) -> Name:
    return os.path.join(dst, os.path.basename(os.fspath(src).rstrip("/"))) if os.path.isdir(dst) else dst


def copy(src: Name, dst: Name) -> Name:
    dst = copyfile(src, _inside(src, dst))
    copymode(src, dst)
    return dst


copy2 = copy


def ignore_patterns(*patterns: str) -> Callable[[str, list[str]], set[str]]:
    from fnmatch import filter
    return lambda folder, names: {name for pattern in patterns for name in filter(names, pattern)}


def copytree(src: Name, dst: Name, *, ignore: Callable[[str, list[str]], Iterable[str]] | None = None,
             copy_function: Callable[[str, str], object] = copy2, dirs_exist_ok: bool = False) -> Name:
    names = os.listdir(src)
    skipped = ignore(os.fspath(src), names) if ignore else ()
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    for name in names:
        source, target = os.path.join(src, name), os.path.join(dst, name)
        if name in skipped:
            continue
        if os.path.isdir(source):
            copytree(source, target, ignore=ignore, copy_function=copy_function, dirs_exist_ok=dirs_exist_ok)
        else:
            copy_function(source, target)
    return dst


def move(src: Name, dst: Name) -> Name:
    target = _inside(src, dst)
    if target is not dst and os.path.exists(target):
        raise Error(f"Destination path '{target}' already exists")
    os.rename(src, target)
    return target


def rmtree(path: Name, ignore_errors: bool = False, onerror: Callable[[Callable, Name, tuple], object] | None = None) -> None:
    def attempt(action: Callable, name: Name) -> list[str] | None:
        try:
            return action(name)
        except OSError as e:
            if not ignore_errors and onerror is None:
                raise
            if not ignore_errors:
                onerror(action, name, (type(e), e, e.__traceback__))

    if (names := attempt(_entries, path)) is None:
        return
    for child in [os.path.join(path, name) for name in names]:
        if os.path.isdir(child) and not os.path.islink(child):
            rmtree(child, ignore_errors, onerror)
        else:
            attempt(os.remove, child)
    attempt(os.rmdir, path)


def _entries(folder: Name) -> list[str]:
    if os.path.islink(os.fspath(folder).rstrip("/")):
        raise OSError("Cannot call rmtree on a symbolic link")
    return os.listdir(folder)
