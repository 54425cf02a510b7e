"""Reads the files of cases in this folder, for pytest. acl_test.go describes their format."""

import dataclasses
import functools
import re
import shutil
from pathlib import Path

HERE = Path(__file__).resolve().parent

OUR_NAMES = re.compile(r"\b(aclx|peek|read_file|write_file)\b")
# A case with any other finding misuses the device on purpose, and a card's answer to that is undefined.
HARMLESS = {"leak", "failed-call"}


@dataclasses.dataclass
class Case:
    path: Path
    line: int
    title: str
    flags: list[str]
    body: str

    @property
    def suits_a_card(self):
        kinds = {kind for marks in re.findall(r"###(.*)", self.body) for kind in marks.split()}
        return not OUR_NAMES.search(self.body) and kinds <= HARMLESS and self.title not in NEED_THE_INTERPRETER


# These count on its implicit device, which no reset_device has to undo.
NEED_THE_INTERPRETER = {"a dead handle says where it died", "a finalizer that runs after the reset"}


def cases_in(path):
    line = 1 + path.read_text("utf-8").partition("## ")[0].count("\n")
    for text in ("\n" + path.read_text("utf-8")).split("\n## ")[1:]:
        heading, _, body = text.partition("\n")
        title, _, flags = heading.partition(" | ")
        yield Case(path, line, title, flags.split(), body)
        line += text.count("\n") + 1


@functools.cache
def constants():
    """Returns the vendor's constants, which the interpreter predeclares and pyACL does not export."""
    sources = sorted((HERE / "../../internal/machine/explain").glob("*constants*.go"))
    pairs = re.findall(r'\{"((?:ACL|NPY|[A-Z]+)_\w+)", (-?\w+)\}', "".join(path.read_text("utf-8") for path in sources))
    return {"NULL": 0} | {name: int(value, 0) for name, value in pairs}


def conveniences(with_device):
    """Returns code that does what the interpreter would do by itself."""
    code = f"import builtins as _builtins\nvars(_builtins).update({constants()}, acl=acl, aclx=aclx)\n"
    return code + ("acl.rt.set_device(0)\n" if with_device else "")


def lay_out(case, folder):
    """Writes a case as a program that keeps its line numbers, and returns its name."""
    for helper in HERE.glob("_*.py"):
        shutil.copy(helper, folder)
    checks = (HERE / "checks.py").read_text("utf-8")
    with_device = "--strict" not in case.flags and "VISIBLE_DEVICES" not in case.body  # which the first call reads
    (folder / "checks.py").write_text(checks + conveniences(with_device), "utf-8")
    source = "\n" * (case.line - 1) + f"from checks import *\n{case.body}\nprint('end')\n"
    (folder / case.path.name.replace(".py", "_case.py")).write_text(source, "utf-8")
    return case.path.name.replace(".py", "_case.py")
