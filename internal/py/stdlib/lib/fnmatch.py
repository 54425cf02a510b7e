"""Matching names against shell patterns."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable


def _in_set(c: str, members: str) -> bool:
    while members:
        low, high, size = (members[0], members[2], 3) if members[1:2] == "-" and members[2:] else (members[0], members[0], 1)
        if low <= c <= high:
            return True
        members = members[size:]
    return False


def fnmatchcase(name: str, pat: str) -> bool:
    reached = [0]  # the lengths of the prefixes of name that match the pattern so far
    while pat and reached:
        negated = pat.startswith("[!")
        end = pat.find("]", 2 + negated) + 1 if pat[0] == "[" else 0
        if pat[0] == "*":
            reached = range(reached[0], len(name) + 1)
        elif end:
            reached = [n + 1 for n in reached if n < len(name) and _in_set(name[n], pat[1 + negated:end - 1]) != negated]
        else:
            reached = [n + 1 for n in reached if n < len(name) and pat[0] in ("?", name[n])]
        pat = pat[end or 1:]
    return len(name) in reached


def fnmatch(name: str, pat: str) -> bool:
    from os import fspath
    return fnmatchcase(fspath(name), fspath(pat))


def filter(names: Iterable[str], pat: str) -> list[str]:
    return [name for name in names if fnmatchcase(name, pat)]
