"""The shape of _table.py, which mirrors the call table in Go.

These are plain classes, since importing typing or dataclasses would cost more than all of acl.
"""

from __future__ import annotations


class Type:
    """The type of a parameter, a result or a field. Its kind is the Go name, in lower case."""

    def __init__(self, kind: str, parts: dict[str, Type], *flags: str) -> None:
        self.kind = kind
        self.parts = parts  # a record's fields, or a list's element under ""
        self.flags = flags  # the Go type's fields that are true, such as "Optional"


class Row:
    def __init__(self, name: str, signature: str, params: dict[str, Type], results: list[Type]) -> None:
        self.name = name  # with its module
        self.signature = signature
        self.params = params
        self.results = results
