"""The pytest plugin."""

import re
import sys

import pytest
from programs import ACLSH, ROOT

HELPERS = """
import acl, pytest

@pytest.fixture(autouse=True)
def device():
    acl.rt.set_device(0)

def race():
    host, _ = acl.rt.malloc_host(4096)
    view = acl.util.ptr_to_numpy(host, (4096,), 2)
    acl.rt.memset_async(host, 4096, 7, 4096, 0)
    view.sum()
    acl.rt.synchronize_stream(0)
    acl.rt.free_host(host)
"""

SUITE = """
def test_clean(): acl.rt.free(acl.rt.malloc(64, 0)[0])
def test_races(): race()
def test_races_again(): race()
def test_races_and_fails(): race(); assert False
def test_warns(): acl.rt.free(0)
def test_leaks(): acl.rt.malloc(48, 0)

@pytest.mark.aclsh_expect("race")
def test_expected(): race()

@pytest.mark.aclsh_expect("race")
def test_expected_in_vain(): pass

@pytest.mark.aclsh_expect("leak", "rase")
def test_misspelt(): pass

@pytest.mark.xfail(strict=True)
def test_known(): race()

@pytest.mark.aclsh_expect("deadlock")
def test_deadlocks():
    notify, stream = acl.rt.create_notify(0)[0], acl.rt.create_stream()[0]
    acl.rt.wait_and_reset_notify(notify, stream, 0)
    try:
        acl.rt.synchronize_stream(stream)
    finally:
        acl.rt.record_notify(notify, 0)
        acl.rt.synchronize_device()

@pytest.fixture
def careless():
    yield
    race()

def test_teardown(careless): pass
"""


def pytest_in(run, source, *args, before=(), **variables):
    run.write("test_app.py", HELPERS + source)
    return run.command(*before, sys.executable, "-m", "pytest", "-rA", "-p", "no:cacheprovider", *args, **variables)


@pytest.mark.parametrize("args", [[], ["-n", "2"], ["-s"]])
def test_verdicts(run, args):
    source = (
        SUITE
        if "-n" not in args
        else SUITE.replace("def test_deadlocks():", "def test_deadlocks():\n    pytest.skip()")
    )
    got = pytest_in(run, source, *args)
    outcomes = set(re.findall(r"^(FAILED|ERROR|XFAIL) test_app.py::test_(\w+)", got.stdout, re.MULTILINE))
    failed = {("FAILED", name) for name in ["races", "races_again", "races_and_fails", "expected_in_vain"]}
    assert outcomes == failed | {("ERROR", "teardown"), ("ERROR", "misspelt"), ("XFAIL", "known")}, got.stdout
    assert got.status == 1
    assert (
        got.stdout.partition("short test summary")[0].count("fix: call acl.rt.synchronize_stream(0) before line 11")
        == 4
    )
    assert 'expected a finding of kind "race", and there was none' in got.stdout
    assert re.search(r"aclsh findings =+\ntest_app.py::test_warns\ntest_app.py:\d+: warning: failed-call", got.stdout)
    assert re.search(r"warning: leak: .*48 bytes", got.stderr) and "error: race" not in got.stderr


@pytest.mark.parametrize("args", [[], ["-n", "2"]])
@pytest.mark.parametrize("by_exec", [True, False])
def test_the_usual_flags_give_one_report_and_trace(run, args, by_exec):
    source = """
@pytest.mark.aclsh_expect("race")
def test_expected(): race()
def test_warns(): acl.rt.free(0)
def test_warns_too(): acl.rt.free_host(0)
def test_warns_again(): acl.rt.destroy_stream(0)
"""
    flags = "--report report.json --trace trace.json"
    how = {"before": [ACLSH, "exec", *flags.split()]} if by_exec else {"ACLSH_OPTIONS": flags}
    got = pytest_in(run, source, *args, **how)
    assert (got.status, sorted(got.kinds())) == (0, ["failed-call"] * 3 + ["race"]), got
    assert any("memset" in path.read_text() for path in run.folder.glob("trace*.json"))


@pytest.mark.parametrize("args", [[], ["-n", "1"]])
@pytest.mark.parametrize("when", ["import", "sessionfinish"])
def test_an_error_outside_any_test_fails_the_run(run, args, when):
    if when == "sessionfinish":
        run.write("conftest.py", HELPERS + "def pytest_sessionfinish(): acl.rt.set_device(0); race()\n")
    got = pytest_in(
        run, "def test_nothing(): pass\n" + ("acl.rt.set_device(0); race()\n" if when == "import" else ""), *args
    )
    assert got.status != 0 and "error: race" in got.stdout, got


def test_a_suite_that_uses_no_acl_loads_none(run):
    run.write("test_other.py", "def test_alone():\n    assert 'libascendcl' not in open('/proc/self/maps').read()\n")
    assert run.command(sys.executable, "-m", "pytest").status == 0


def test_the_example_in_the_docs(run):
    run.write("test_docs.py", re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[0])
    assert "1 passed" in run.command(sys.executable, "-m", "pytest").stdout
