"""Every case and example gives the same findings, output and status in CPython as in the interpreter.

A program that does not is in differences.py, under the row of docs/ways-in.md that says why.
"""

import dataclasses
import difflib
import os
import pprint
import re
import shutil
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from differences import CANNOT_RUN, RUN_OTHERWISE, SEES_LESS
from programs import ACLSH, ROOT

sys.path.append(str(ROOT / "tests" / "acl"))
import case_files

# ../wheel_test.go has the Go tests write the cases of models and pictures here, as they make the models.
EXPORTED = os.environ.get("ACLSH_EXPORTED_CASES")


@dataclasses.dataclass
class Program:
    name: str
    source: str
    flags: list[str]
    case: case_files.Case | None = None
    folder: Path | None = None  # of the files that it needs
    steps: tuple[str, ...] = ()  # commands that make its model


def steps_in(text):
    return tuple(re.findall(r"^    aclsh (make_model.*|atc .*|model declare .*)", text, re.MULTILINE))


def programs():
    for path in sorted((ROOT / "scripts").rglob("*")):
        if path.suffix in (".py", ".star"):
            source = path.read_text("utf-8")
            flags = "".join(re.findall(r"^(?:#|   ) aclsh (-.*?)(?: \S+\.py)?$", source, re.MULTILINE)[:1]).split()
            steps = steps_in(path.with_name(path.name.replace("_bug.py", ".py")).read_text("utf-8"))
            yield Program(str(path.relative_to(ROOT)), source, flags, None, path.parent if steps else None, steps)
    exported = {path.read_text("utf-8"): path for path in Path(EXPORTED).glob("*/case.txt")} if EXPORTED else {}
    for text, path in sorted(exported.items()):
        heading, _, source = text.partition("\n")
        title, _, flags = heading.partition(" | ")
        case = case_files.Case(Path(title.split()[0]), 1, title, flags.split(), source)
        yield Program(f"models/{title}", source, case.flags, case, path.parent)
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
                yield Program(f"docs/{page} {title} {n}", source, [], steps=steps_in(section))


PROGRAMS = list(programs())
DEFINE = re.compile(r"-D ?(\w+)=(\S+)")


def lay_out(program, run):
    """Writes a program and returns its name. Where it counts on the conveniences, both sides get them as code."""
    if program.folder:
        shutil.copytree(program.folder, run.folder, dirs_exist_ok=True)
    for step in program.steps:
        assert run.command(ACLSH, *step.split()).status == 0
    if program.case:
        return case_files.lay_out(program.case, run.folder)
    source, flags = program.source, " ".join(program.flags)
    with_device = not re.search(r"set_device|create_context|^from classify", source, re.MULTILINE)
    defined = {name: int(value) if value.isdigit() else value for name, value in DEFINE.findall(flags)}
    imports_acl = re.search(r"^import .*\bacl\b", source, re.MULTILINE)
    if with_device or defined or not imports_acl or re.search(r"\b(ACL_|NPY_)", source):
        code = case_files.conveniences(with_device)
        run.write("conveniences.py", f"import acl, aclx\n{code}vars(_builtins).update({defined})\n")
        source = "import conveniences\n" + source
    (run.folder / "demo.py").write_text(source, "utf-8")
    return "demo.py"


UNSEEN = "its last reference goes here"  # CPython does not say when an object is dropped


def blurred(text):
    """Hides what rightly differs: addresses, threads' ids, the system's words, and the extent of a direct access."""
    text = re.sub(r"0x[0-9a-f]+|\d{12,}|(?<=thread )\d+|\d+(?= is no thread)", "#", text)
    text = re.sub(r"(cannot be (read|opened): ).*", r"\1#", text).replace("the array is in", "the host's access is in")
    return re.sub(r"(the host \w+) bytes? \d+(-\d+)?( of .*? while .*?) (it|them)\b", r"\1 bytes\3 them", text)


def outcome(result):
    findings = [
        (f.get("file"), f.get("line"), f["kind"], f["severity"], f.get("code"), blurred(f["message"]), blurred(f.get("hint", "")),
         [(place.get("line"), blurred(place["role"])) for place in f.get("related", []) if place["role"] != UNSEEN])
        for f in result.findings
    ]  # fmt: skip
    return {"status": result.status, "stdout": result.stdout, "findings": findings}


def row_of(program, table):
    return next((row for row, names in table.items() if any(fnmatchcase(program.name, n) for n in names)), None)


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_same(program, run):
    text = " ".join(program.flags) + "\n" + program.source
    lacking = next((row for row, pattern in CANNOT_RUN.items() if re.search(pattern, text)), None)
    if row := lacking or row_of(program, RUN_OTHERWISE):
        pytest.skip(f"see the row {row!r}")
    script, flags = lay_out(program, run), ["--report", "report.json", *DEFINE.sub("", " ".join(program.flags)).split()]
    results = run.command(ACLSH, *flags, script), run.command(sys.executable, script, ACLSH_OPTIONS=" ".join(flags))
    want, got = map(outcome, results)
    if not program.case or program.case.title not in case_files.NEED_THE_INTERPRETER:
        assert want["status"] in (0, 3), results[0].stderr  # or the two might only fail alike
    if row := row_of(program, SEES_LESS):
        kinds = [{finding["kind"] for finding in result.findings} for result in results]
        assert kinds[1] <= kinds[0] and got["status"] in (0, want["status"]), results[1].stderr
        pytest.skip(f"it adds no finding; see the row {row!r}")
    lines = [pprint.pformat(side, width=1000).replace("), (", "),\n(").splitlines() for side in (want, got)]
    if difference := "\n".join(difflib.unified_diff(*lines, "the interpreter", "CPython", lineterm="", n=0)):
        pytest.fail(f"{difference}\n{results[1].stderr}", pytrace=False)


def test_each_difference_has_its_row_in_the_docs_and_its_program():
    rows = re.findall(r"^\| (.*?) \|", (ROOT / "docs" / "ways-in.md").read_text("utf-8"), re.MULTILINE)
    assert {*CANNOT_RUN, *RUN_OTHERWISE, *SEES_LESS} - set(rows) == set()
    names = [name for names in (*RUN_OTHERWISE.values(), *SEES_LESS.values()) for name in names]
    names = [name for name in names if EXPORTED or not name.startswith("models/")]
    assert not EXPORTED or any(program.name.startswith("models/") for program in PROGRAMS)
    assert [name for name in names if not any(fnmatchcase(program.name, name) for program in PROGRAMS)] == []
