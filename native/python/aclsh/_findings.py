"""Findings as Python objects."""

import dataclasses
import json

from aclsh import _native


@dataclasses.dataclass(frozen=True, repr=False)
class Finding:
    """A mistake that aclsh saw. code is the return code of a failed-call, and otherwise 0."""

    kind: str
    severity: str
    file: str = ""
    line: int = 0
    message: str = ""
    hint: str = ""
    count: int = 1
    code: int = 0

    def __repr__(self) -> str:
        return f"<{self.kind} at {self.file}:{self.line}: {self.message}>"


def so_far() -> list[Finding]:
    names = [field.name for field in dataclasses.fields(Finding)]
    entries = json.loads(_native.findings())["findings"]
    return [Finding(**{name: entry[name] for name in names if name in entry}) for entry in entries]
