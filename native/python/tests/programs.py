"""Runs programs, and reads their findings."""

import dataclasses
import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
ACLSH = str(Path(sys.executable).with_name("aclsh"))
HANG_AFTER = 60  # seconds; no test depends on speed

# One line, so that a program's own lines count from 2.
PRELUDE = "import acl, aclx; from acl import rt, util; H2H, H2D, D2H, D2D = range(4); rt.set_device(0)\n"


@dataclasses.dataclass
class Result:
    status: int
    stdout: str
    stderr: str
    findings: list[dict]
    source: str = ""

    def kinds(self):
        return [f["kind"] for f in self.findings if f["kind"] != "leak"]

    def only(self, kind):
        """Returns the one finding besides leaks, which must be on the line marked `# here`."""
        assert self.kinds() == [kind], self.stderr
        [finding] = [f for f in self.findings if f["kind"] == kind]
        assert "# here" in self.source.splitlines()[finding["line"] - 1], self.stderr
        assert finding["file"] == "demo.py"
        return finding

    def clean(self, stdout):
        assert (self.status, self.stdout, self.kinds()) == (0, stdout, []), self.stderr


class Runner:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")

    def command(self, *args, **variables):
        report = self.folder / "report.json"
        report.unlink(missing_ok=True)
        done = subprocess.run(
            args, cwd=self.folder, env=os.environ | variables, capture_output=True, text=True, errors="replace",
            stdin=subprocess.DEVNULL, timeout=HANG_AFTER,
        )  # fmt: skip
        findings = json.loads(report.read_text("utf-8"))["findings"] if report.exists() else []
        return Result(done.returncode, done.stdout, done.stderr, findings)

    def __call__(self, source, flags="", prelude=PRELUDE, **variables):
        source = prelude + textwrap.dedent(source).lstrip("\n")
        self.write("demo.py", source)
        result = self.command(sys.executable, "demo.py", ACLSH_OPTIONS=f"--report report.json {flags}", **variables)
        result.source = source
        return result
