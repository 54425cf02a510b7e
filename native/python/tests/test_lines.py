"""Findings name the user's line and variables."""

import pytest

QUEUED = """
import numpy as np
N = 1 << 17
host, _ = rt.malloc_host(N)
stream, _ = rt.create_stream()
pixels = util.ptr_to_numpy(host, (256, 512), 2)
rt.memset_async(host, N, 7, N, stream)
"""


@pytest.mark.parametrize(
    "access",
    [
        "pixels[3, 3]",
        "pixels[3, 3] = 1",
        "np.mean(pixels)",  # through numpy's own Python, with the GIL released
        "import cv2; cv2.resize(pixels, (8, 8))",
        "from PIL import Image; Image.fromarray(pixels).convert('RGB')",
        "import ctypes; ctypes.string_at(host, 8)",
        "import json; json.dumps(pixels, default=np.ndarray.tolist)",
    ],
)
def test_a_library_makes_the_access(run, access):
    got = run(f"{QUEUED}{access}  # here\nrt.synchronize_stream(stream)\nprint(pixels[9, 9])\n")
    finding = got.only("race")
    assert "of `host`" in finding["message"] and "synchronize_stream(stream)" in finding["hint"]
    assert (got.status, got.stdout) == (3, "7\n")


def test_a_librarys_own_thread_makes_the_access(run):
    got = run(
        """
        import cv2, numpy as np
        cv2.setNumThreads(4)
        N = 1 << 22
        host, _ = rt.malloc_host(N)
        pixels = util.ptr_to_numpy(host, (2048, 2048), 2)
        rt.memset(host, N, 0, N)
        rt.memset_async(host + N // 2, N // 2, 7, N // 2, 0)
        cv2.resize(pixels, (3000, 3000))  # here
        rt.synchronize_stream(0)
        """
    )
    assert "`host`" in got.only("race")["message"]


def test_installed_packages_are_skipped(run):
    run.write(
        "site-packages/lite.py", "import acl\ndef release(pointer):\n    held = pointer + 0\n    acl.rt.free(held)\n"
    )
    got = run(
        """
        import lite
        class Model:
            def __init__(self):
                self.buffers = {"in": [rt.malloc(64, 0)[0]]}
            def close(self):
                lite.release(self.buffers["in"][0])  # here
        model = Model()
        rt.memset_async(model.buffers["in"][0], 64, 0, 64, 0)
        model.close()
        """,
        PYTHONPATH="site-packages",
    )
    finding = got.only("free-in-flight")
    assert '`self.buffers["in"][0]`' in finding["message"]
    assert (finding["function"], [caller["line"] for caller in finding["callers"]]) == ("close", [10])


def test_a_program_that_is_all_installed_is_blamed_itself(run):
    run.write("site-packages/tool.py", "import acl\nacl.rt.free(0)\n")
    got = run(
        "import runpy, threading; threading.Thread(target=runpy.run_module, args=['tool']).start()",
        PYTHONPATH="site-packages",
    )
    assert [(f["file"], f["line"]) for f in got.findings] == [("site-packages/tool.py", 2)]


@pytest.mark.parametrize(
    "helper",
    [
        "def check(fn, *args):\n    assert fn(*args) == 0",
        "def check(fn, *args):\n    ret = fn(\n        *args\n    )",
        "def check(fn, pointer):\n    return fn(pointer)",
        "def check(fn, pointer):\n    __tracebackhide__ = True\n    rt.free(pointer + 0)",
    ],
)
def test_helpers_are_skipped(run, helper):
    got = run(f"{helper}\ndev, _ = rt.malloc(64, 0)\nrt.memset_async(dev, 64, 0, 64, 0)\ncheck(rt.free, dev)  # here\n")
    assert "`dev`" in got.only("free-in-flight")["message"]


def test_a_function_that_does_more_is_not_skipped(run):
    got = run(
        """
        def release(pointer):
            __tracebackhide__ = False
            rt.free(pointer + 1)  # here
        release(-1)
        """
    )
    got.only("failed-call")


def test_naming_runs_none_of_the_programs_code_and_keeps_nothing_alive(run):
    got = run(
        """
        class Touchy:
            def __getattribute__(self, name): print("looked")
            def __eq__(self, other): print("compared")
            def __del__(self): print("freed")
        def main():
            touchy = Touchy()
            dev, _ = rt.malloc(64, 0)
            rt.memset_async(dev, 64, 0, 64, 0)
            rt.free(dev)  # here
            del touchy
            print("after")
        main()
        """
    )
    assert "`dev`" in got.only("free-in-flight")["message"]
    assert got.stdout == "freed\nafter\n"


def test_a_comment_silences_a_finding(run):
    run("rt.free(0)  # aclsh: ignore failed-call\nprint('ok')").clean("ok\n")


def test_lines_are_quoted_after_a_change_of_folder(run):
    got = run("import os; os.chdir('/')\nrt.free(0)  # here")
    got.only("failed-call")
    assert "3 | rt.free(0)" in got.stderr
