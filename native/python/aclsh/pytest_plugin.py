"""Fails the test during which an error finding arose. pytest loads it by itself.

It never imports acl, so it does nothing in a suite that uses none, or the vendor's.
Findings travel in the tests' reports, which xdist carries from its workers.
"""

from __future__ import annotations

import importlib.util
import json
import os
import sys
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, TypedDict

import pytest

import aclsh
from aclsh import _gather

if TYPE_CHECKING:
    from pluggy import Result

MARKER = "aclsh_expect"
SECTION = "aclsh warnings"


class Finding(TypedDict):
    kind: str
    severity: str
    text: str


_seen = pytest.StashKey[set[str]]()  # the kinds that a test has raised


def _take() -> list[Finding]:
    native = sys.modules.get("aclsh._native")
    return json.loads(native.take_findings()) if native else []


def _text(findings: Iterable[Finding], *, errors: bool) -> str:
    return "".join(f["text"] for f in findings if (f["severity"] == "error") == errors).rstrip("\n")


def _expected(item: pytest.Item) -> set[str]:
    return {kind for marker in item.iter_markers(MARKER) for kind in marker.args}


def _acl_is_ours() -> bool:
    if "acl" in sys.modules:
        return "aclsh._native" in sys.modules
    spec = importlib.util.find_spec("acl")
    return spec is not None and os.path.dirname(os.path.dirname(spec.origin or "")) == os.path.dirname(
        aclsh.__path__[0]
    )


def _judge(report: pytest.TestReport | pytest.CollectReport, findings: list[Finding]) -> None:
    """Adds findings to a report, and fails it if there is an error among them."""
    if warnings := _text(findings, errors=False):
        report.sections.append((SECTION, warnings))
    failure = _text(findings, errors=True)
    if failure and report.failed:
        report.sections.insert(0, ("aclsh errors", failure))
    elif failure:
        report.outcome, report.longrepr = "failed", failure


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", f"{MARKER}(kind, ...): the test must raise aclsh findings of these kinds, which then do not fail it"
    )
    config.pluginmanager.register(Summary(), "aclsh-summary")
    aclsh._under_pytest = True
    if native := sys.modules.get("aclsh._native"):  # a conftest.py has imported acl
        native.leave_findings_to_pytest()


def pytest_unconfigure() -> None:
    aclsh._under_pytest = False
    if native := sys.modules.get("aclsh._native"):
        native.print_findings()  # for the leaks, which are known only when the process ends


def pytest_runtest_setup(item: pytest.Item) -> None:
    __tracebackhide__ = True
    if item.get_closest_marker(MARKER) is None:
        return
    from aclsh._table import FINDING_KINDS

    expected = _expected(item)
    if not expected or not expected.issubset(FINDING_KINDS):
        pytest.fail(f"{MARKER} takes one or more of these kinds: {', '.join(FINDING_KINDS)}", pytrace=False)
    if not _acl_is_ours():
        pytest.skip("it expects a finding, and this acl is not aclsh's")


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report() -> Generator[None, Result[pytest.CollectReport], None]:
    outcome = yield
    _judge(outcome.get_result(), _take())


# The innermost wrapper, so that xfail and other plugins see the verdict.
@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Result[pytest.TestReport], None]:
    findings, expected = _take(), _expected(item)
    seen = item.stash.setdefault(_seen, set())
    seen.update(f["kind"] for f in findings)
    raised = call.excinfo.value if call.excinfo else None
    if isinstance(raised, aclsh.Stop) and "deadlock" in expected & seen:
        call.excinfo = None  # the wait had to end somehow
    missing = sorted(expected - seen) if call.when == "call" and call.excinfo is None else []
    complaint = "\n".join(f'expected a finding of kind "{kind}", and there was none' for kind in missing)
    findings = [f for f in findings if f["kind"] not in expected]
    if call.excinfo is None and (failure := "\n".join(filter(None, [_text(findings, errors=True), complaint]))):
        try:
            pytest.fail(failure, pytrace=False)
        except pytest.fail.Exception:
            call.excinfo = pytest.ExceptionInfo.from_current()
        findings = [f for f in findings if f["severity"] != "error"]
    outcome = yield
    _judge(outcome.get_result(), findings)


class Summary:
    """Lists the warnings of tests that passed, which pytest would not show, and what arose outside any test."""

    def __init__(self) -> None:
        self.entries: dict[str, list[str]] = {}  # the tests that raised each text
        self.failed = False  # by an error after the last test
        self.gathering: _gather.Gathering | None = None

    def note(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        for title, text in report.sections:
            if title == SECTION and not report.failed:
                self.entries.setdefault(text, []).append(report.nodeid)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.note(report)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.note(report)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self) -> None:
        try:
            self.gathering = _gather.Gathering() if _gather.is_needed() and _acl_is_ours() else None
        except ValueError as refusal:
            raise pytest.UsageError(refusal) from None

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, None, None]:
        yield
        findings = _take()
        late = {"text": "".join(f["text"] for f in findings).rstrip("\n"), "failed": bool(_text(findings, errors=True))}
        getattr(session.config, "workeroutput", {})["aclsh"] = late
        self.note_late(late)
        if self.gathering:  # the workers have ended
            status, said = self.gathering.end()
            self.note_late({"text": said, "failed": status != 0})
        if self.failed and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: object) -> None:
        self.note_late(getattr(node, "workeroutput", {}).get("aclsh", {}))

    def note_late(self, late: dict[str, object]) -> None:
        if late.get("text"):
            self.entries.setdefault(str(late["text"]), []).append("after the last test")
            self.failed = self.failed or bool(late["failed"])

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self.entries:
            terminalreporter.section("aclsh findings", red=self.failed, yellow=not self.failed)
        for text, tests in self.entries.items():
            others = f" and {len(tests) - 1} more" if len(tests) > 1 else ""
            terminalreporter.line(f"{tests[0]}{others}\n{text}\n")
