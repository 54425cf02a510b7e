"""Finding files by shell patterns."""

import os
from fnmatch import fnmatchcase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator


def has_magic(s: str) -> bool:
    return any(c in s for c in "*?[")


def escape(pathname: str) -> str:
    return "".join([f"[{c}]" if has_magic(c) else c for c in os.fspath(pathname)])


def iglob(pathname: str, *, root_dir: str | None = None, recursive: bool = False, include_hidden: bool = False) -> Iterator[str]:
    def located(path: str) -> str:
        return os.path.join(root_dir or "", path) or "."

    def children(folder: str, pattern: str) -> list[str]:
        try:
            names = os.listdir(located(folder))
        except OSError:
            return []
        visible = [name for name in names if include_hidden or pattern[0] == "." or name[0] != "."]
        return [os.path.join(folder, name) for name in visible if fnmatchcase(name, pattern)]

    def descendants(folder: str) -> list[str]:
        return [path for child in children(folder, "*") for path in (child, *descendants(child))]

    def expand(pattern: str) -> list[str]:
        head, last = os.path.split(pattern)
        folders = [f for f in (expand(head) if has_magic(head) else [head]) if os.path.isdir(located(f))]
        if last == "**" and recursive:
            return [path for folder in folders for path in (os.path.join(folder, ""), *descendants(folder))]
        if has_magic(last):
            return [path for folder in folders for path in children(folder, last)]
        return [path for folder in folders if os.path.lexists(located(path := os.path.join(folder, last)))]

    return (path for path in expand(pathname) if path)


def glob(pathname: str, **options: object) -> list[str]:
    return list(iglob(pathname, **options))
