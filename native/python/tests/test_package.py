"""What the wheel holds, and how it sits beside others."""

import inspect
import pickle
import shutil
import sys
from importlib import metadata

import pytest
from programs import ACLSH, ROOT

import acl
import aclx
from aclsh import _arguments, _table


def test_functions_are_documented_built_ins():
    assert str(inspect.signature(acl.rt.malloc)) == "(size, policy, /)"
    assert acl.rt.malloc.__doc__.startswith("dev_ptr, ret = acl.rt.malloc(size, policy)\n")
    assert pickle.loads(pickle.dumps(acl.rt.malloc)) is acl.rt.malloc
    assert all(inspect.isroutine(v) or inspect.ismodule(v) for name, v in vars(acl).items() if name[:2] != "__")


def test_every_row_can_run():
    for row in _table.ROWS.values():
        module, _, base = row.name.rpartition(".")
        inspect.signature(getattr(sys.modules[module], base))
    assert sorted(_arguments.OWN) == sorted(_table.OWN_ROWS)


def test_kernels_say_where_they_run():
    with pytest.raises(AttributeError, match="only in aclsh's interpreter"):
        aclx.launch  # noqa: B018


def test_import_starts_nothing(run):
    run(
        """
        import os, sys
        before = set(sys.modules)
        import acl, aclx, acl.rt
        assert not hasattr(acl, "absent")
        print(len(os.listdir("/proc/self/task")), "libaclsh_core" in open("/proc/self/maps").read())
        """,
        prelude="",
    ).clean("1 False\n")


def test_a_first_call_imports_nothing_heavy(run):
    run(
        """
        import sys
        before = set(sys.modules)
        import acl
        acl.init()
        print(sorted(name for name in set(sys.modules) - before if name[0] != "_" and not name.startswith(("acl", "atexit"))))
        """,
        prelude="",
    ).clean("[]\n")


def test_the_command_is_the_wheels_version(run):
    assert run.command(ACLSH, "--version").stdout.split()[1].partition("+")[0] == metadata.version("aclsh")


def test_the_toolkit_builds_a_c_program(run):
    compiler = shutil.which("cc")
    run.write(
        "app.c", '#include "acl/acl.h"\nint main(void) { void *p; aclrtSetDevice(0); return aclrtMalloc(&p, 8, 0); }\n'
    )
    assert run.command(ACLSH, "toolkit", "kit", PATH="").status == 0  # it copies, and so needs no tool
    build = f". kit/set_env.sh && {compiler} -g app.c -I$ASCEND_HOME_PATH/include -L$ASCEND_HOME_PATH/lib64 -lascendcl && ./a.out"
    got = run.command("bash", "-c", build)
    assert got.status == 0 and "app.c:2: warning: leak" in got.stderr, got


def test_the_stubs_catch_a_wrong_call(run):
    run.write(
        "app.py",
        """
        import acl, aclx
        dev, ret = acl.rt.malloc(64, 0)
        data: bytes = acl.util.ptr_to_bytes(dev, 4)
        lines: list[int] = [finding.line for finding in aclx.findings()]
        acl.rt.free(acl.rt.malloc(64, 0))
        """,
    )
    got = run.command(sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "app.py")
    assert [line.split(": ")[0] for line in got.stdout.splitlines()] == ["app.py:5"], got


def test_the_vendors_acl_wins(run):
    run.write("vendor/acl.py", "VENDOR = True\n")
    run.write(
        "test_card.py",
        """
        import acl, pytest

        def test_ours_stays_out():
            assert acl.VENDOR and "libascendcl" not in open("/proc/self/maps").read()
            with pytest.raises(ImportError, match="only with aclsh's acl"):
                import aclx

        @pytest.mark.aclsh_expect("race")
        def test_needs_the_checker():
            assert False
        """,
    )
    got = run.command(sys.executable, "-m", "pytest", "-q", PYTHONPATH="vendor")
    assert "1 passed, 1 skipped" in got.stdout, got


def test_another_libascendcl_on_the_loaders_path_is_not_taken(run):
    run.write("vendor/libascendcl.so", "not ours")
    run("print(rt.get_device())", LD_LIBRARY_PATH=str(run.folder / "vendor")).clean("(0, 0)\n")


def test_wrong_options_are_refused(run):
    got = run("print('ran')", "--product nothing")
    assert (got.status, got.stdout) == (2, "") and "nothing" in got.stderr


def test_a_traceback_ends_at_the_users_call(run):
    got = run("rt.malloc(1024 / 2, 0)")
    assert got.stderr.count("File ") == 1 and "TypeError: acl.rt.malloc args parse failed" in got.stderr


def test_our_cases_need_no_aclx(run):
    run.write("vendor/aclx.py", "raise ImportError\n")
    cases = str(ROOT / "tests" / "acl" / "device.py")
    got = run.command(
        sys.executable,
        "-m",
        "pytest",
        "-p",
        "no:aclsh",
        "-p",
        "no:cacheprovider",
        cases,
        PYTHONPATH=str(run.folder / "vendor"),
    )
    assert got.status == 0 and " passed" in got.stdout, got.stdout
