"""Every case and example gives the same findings, output and status in CPython as in the interpreter.

A program that does not is in differences.py, under the row of docs/ways-in.md that says why.
"""

import dataclasses
import difflib
import pprint
import re
import shutil
import sys

import pytest
from differences import BY_NAME, BY_PATTERN
from programs import ACLSH, ROOT

sys.path.append(str(ROOT / "tests" / "acl"))
import case_files


@dataclasses.dataclass
class Program:
    name: str
    source: str
    flags: list[str]
    case: case_files.Case | None = None


def programs():
    for path in sorted((ROOT / "scripts").rglob("*")):
        if path.suffix in (".py", ".star"):
            source = path.read_text("utf-8")
            flags = re.match(r"(?:# aclsh (-.*))?", source)[1] or ""
            yield Program(str(path.relative_to(ROOT)), source, flags.split())
    for path in sorted((ROOT / "tests" / "cases").glob("*.py")):
        source = path.read_text("utf-8")
        choices = re.sub(r"--seed \d+", "", "".join(re.findall(r"^# with:(.*)", source, re.MULTILINE)))
        for flags in dict.fromkeys(map(str.strip, choices.split("|"))):  # real threads take no seed
            yield Program(f"cases/{path.name} {flags}".strip(), source, flags.split())
    for path in sorted((ROOT / "tests" / "acl").glob("*.py")):
        for case in case_files.cases_in(path):
            yield Program(f"acl/{path.name} {case.title}", case.body, case.flags, case)
    for page in "findings.md", "aclx.md":
        for section in (ROOT / "docs" / page).read_text("utf-8").split("\n## ")[1:]:
            title = section.partition("\n")[0]
            for n, source in enumerate(re.findall(r"```python\n(.*?)```", section, re.DOTALL), 1):
                yield Program(f"docs/{page} {title} {n}", source, [])


PROGRAMS = list(programs())


def make_model(run):
    """Takes the first two steps that the example's docstring lists."""
    shutil.copy(ROOT / "scripts" / "model" / "make_model.py", run.folder)
    for step in re.findall(r"^    aclsh (.*)", (ROOT / "scripts" / "model" / "infer.py").read_text(), re.MULTILINE)[:2]:
        assert run.command(ACLSH, *step.split()).status == 0


def lay_out(program, run):
    """Writes a program and returns its name. Where it counts on the conveniences, both sides get them as code."""
    if program.case:
        return case_files.lay_out(program.case, run.folder)
    source = program.source
    with_device = "set_device" not in source and "create_context" not in source
    if (
        with_device
        or re.search(r"\b(ACL_|NPY_)", source)
        or not re.search(r"^(import|from) acl\b", source, re.MULTILINE)
    ):
        run.write("conveniences.py", "import acl, aclx\n" + case_files.conveniences(with_device))
        source = "import conveniences\n" + source
    if program.name.startswith("scripts/model/"):
        make_model(run)
    (run.folder / "demo.py").write_text(source, "utf-8")
    return "demo.py"


def blurred(text):
    """Hides what rightly differs: addresses, threads' ids, and how many bytes a fault is known to touch."""
    text = re.sub(r"0x[0-9a-f]+|\d{12,}|(?<=thread )\d+", "#", text)
    return re.sub(r"(the host \w+) bytes? \d+(-\d+)?( of .*? while .*?) (it|them)\b", r"\1 bytes\3 them", text)


def outcome(result):
    findings = [
        (f.get("file"), f.get("line"), f["kind"], f["severity"], f.get("code"), blurred(f["message"]), blurred(f.get("hint", "")),
         [(place.get("line"), blurred(place["role"])) for place in f.get("related", [])])
        for f in result.findings
    ]  # fmt: skip
    return {"status": result.status, "stdout": result.stdout, "findings": findings}


def reason_to_skip(program):
    text = " ".join(program.flags) + "\n" + program.source
    return next((row for row, pattern in BY_PATTERN.items() if re.search(pattern, text)), None) or next(
        (row for row, names in BY_NAME.items() if program.name in names), None
    )


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_same(program, run):
    if row := reason_to_skip(program):
        pytest.skip(f"see the row {row!r}")
    script, flags = lay_out(program, run), ["--report", "report.json", *program.flags]
    want = run.command(ACLSH, *flags, script)
    got = run.command(sys.executable, script, ACLSH_OPTIONS=" ".join(flags))
    lines = [
        pprint.pformat(outcome(result), width=1000).replace("), (", "),\n(").splitlines() for result in (want, got)
    ]
    if difference := "\n".join(difflib.unified_diff(*lines, "the interpreter", "CPython", lineterm="", n=0)):
        pytest.fail(f"{difference}\n{got.stderr}", pytrace=False)


def test_each_difference_has_its_row_in_the_docs():
    rows = re.findall(r"^\| (.*?) \|", (ROOT / "docs" / "ways-in.md").read_text("utf-8"), re.MULTILINE)
    assert {*BY_PATTERN, *BY_NAME} - set(rows) == set()
    assert {name for names in BY_NAME.values() for name in names} - {program.name for program in PROGRAMS} == set()
