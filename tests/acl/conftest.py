"""Runs the cases that use only the vendor's names against whichever acl Python finds: `pytest tests/acl`.

With a card, a failure shows where aclsh differs from it. Each case has a process of its own.
"""

import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from case_files import Case, cases_in, lay_out


def acl_is_ours():
    acl, ours = importlib.util.find_spec("acl"), importlib.util.find_spec("aclsh")
    return (
        bool(acl and ours and acl.origin and ours.origin)
        and Path(acl.origin).parents[1] == Path(ours.origin).parents[1]
    )


def pytest_report_header():
    acl = importlib.util.find_spec("acl")
    return f"acl: {acl.origin if acl else 'not found'}"


def pytest_collect_file(file_path, parent):
    return CaseFile.from_parent(parent, path=file_path) if file_path.suffix == ".py" else None


class NoTests(pytest.File):
    def collect(self):
        return []


def pytest_pycollect_makemodule(module_path, parent):
    """Keeps pytest from importing a file of cases that is named on its command line."""
    return NoTests.from_parent(parent, path=module_path)


class CaseFile(pytest.File):
    def collect(self):
        for case in cases_in(self.path):
            if case.suits_a_card:
                yield CaseItem.from_parent(self, name=case.title, case=case)


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, **kwargs):
        super().__init__(**kwargs)
        self.case = case

    def runtest(self):
        flags = [flag for flag in self.case.flags if flag != "--strict"]  # a card has no conveniences anyway
        if flags and not acl_is_ours():
            pytest.skip(f"it needs {' '.join(flags)}")
        with tempfile.TemporaryDirectory() as folder:
            script = lay_out(self.case, Path(folder))
            environment = os.environ | {"ACLSH_OPTIONS": " ".join(flags)}
            done = subprocess.run(
                [sys.executable, script], cwd=folder, env=environment, capture_output=True, text=True, timeout=120
            )
        if done.returncode != 0 or not done.stdout.endswith("end\n"):
            pytest.fail(f"status {done.returncode}\n{done.stdout}{done.stderr}", pytrace=False)

    def reportinfo(self):
        return self.path, self.case.line - 1, self.name
