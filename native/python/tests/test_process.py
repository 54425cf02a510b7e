"""The package lives with threads, children, signals, shutdown and long runs."""

import sys

import pytest
from programs import ACLSH

RACE = """
def race():
    host, _ = rt.malloc_host(4096)
    view = util.ptr_to_numpy(host, (4096,), 2)
    rt.memset_async(host, 4096, 7, 4096, 0)
    view.sum()  # here
    rt.synchronize_stream(0)
    rt.free_host(host)
"""

STUCK = """
stream, _ = rt.create_stream()
notify, _ = rt.create_notify(0)
rt.wait_and_reset_notify(notify, stream, 0)
"""


def test_busy_threads_that_all_raise_findings(run):
    got = run(
        """
        import sys, threading
        sys.setswitchinterval(1e-5)
        context, _ = rt.get_context()
        def work(value):
            rt.set_context(context)
            stream, dev, out = rt.create_stream()[0], rt.malloc(64, 0)[0], bytes(64)
            for i in range(300):
                rt.memset_async(dev, 64, value, 64, stream)
                rt.synchronize_stream(stream)
                rt.memcpy(util.bytes_to_ptr(out), 64, dev, 64, D2H)
                assert out[63] == value
                if i % 30 == 0:
                    exec("\\n" * (300 * value + i) + "rt.free(dev + 8)")
            done.append(value)
        done, threads = [], [threading.Thread(target=work, args=[value]) for value in range(8)]
        for thread in threads: thread.start()
        for thread in threads: thread.join()
        print(len(done))
        """
    )
    assert got.stdout == "8\n" and got.kinds().count("invalid-free") == 80, got.stderr


def test_a_wait_lets_other_threads_run(run):
    run(
        STUCK
        + """
import threading
context, other = rt.get_context()[0], rt.create_stream()[0]
threading.Timer(0.2, lambda: (rt.set_context(context), rt.record_notify(notify, other))).start()
print(rt.synchronize_stream(stream))
"""
    ).clean("0\n")


def test_a_certain_deadlock_ends_the_run(run):
    got = run(STUCK + "try:\n    rt.synchronize_stream(stream)  # here\nexcept Exception:\n    print('swallowed')\n")
    got.only("deadlock")
    assert (got.status, got.stdout) == (3, "")


def test_ctrl_c_ends_a_wait(run):
    got = run(
        STUCK
        + """
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    rt.synchronize_stream_with_timeout(stream, 100_000)
except KeyboardInterrupt:
    print("interrupted", rt.record_notify(notify, 0), rt.synchronize_stream(stream))
"""
    )
    got.clean("interrupted 0 0\n")


def test_start_thread_gives_each_its_own_id(run):
    run(
        """
        import time
        ids = []
        for _ in range(5):
            ids.append(util.start_thread(int, None)[0])
            time.sleep(0.01)
        print(len(set(ids)), [util.stop_thread(i) for i in ids])
        """
    ).clean("5 [0, 0, 0, 0, 0]\n")


def test_a_thread_left_in_a_wait_does_not_hold_up_the_exit(run):
    run(
        """
        def serve(context):
            rt.set_context(context)
            while True:
                rt.process_report(1)
        thread, _ = util.start_thread(serve, rt.get_context()[0])
        rt.subscribe_report(thread, 0)
        rt.launch_callback(print, "called", 1, 0)
        rt.synchronize_stream(0)
        """
    ).clean("called\n")


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_exec_gathers_the_findings_of_children(run, method):
    run.write(
        "demo.py",
        f"""
        import multiprocessing, acl
        def work():
            acl.rt.set_device(0)
            dev, _ = acl.rt.malloc(64, 0)
            acl.rt.memset_async(dev, 64, 0, 64, 0)
            acl.rt.free(dev)
        if __name__ == "__main__":
            child = multiprocessing.get_context("{method}").Process(target=work)
            child.start()
            child.join()
        """,
    )
    got = run.command(ACLSH, "exec", "--report", "report.json", sys.executable, "demo.py")
    assert (got.status, got.kinds()) == (3, ["free-in-flight"]), got.stderr


@pytest.mark.parametrize(
    ("options", "mode"), [("", 1), ("--run-mode device", 0), ("--run-mode=device --product 310 -run-mode 'host'", 1)]
)
def test_asking_the_run_mode_leaves_a_process_free_to_fork(run, options, mode):
    run.write(
        "demo.py",
        """
        import multiprocessing, acl
        def work():
            return acl.rt.set_device(0), acl.rt.get_run_mode(), acl.rt.reset_device(0)
        print(acl.rt.get_run_mode())
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply(work))
        """,
    )
    got = run.command(sys.executable, "demo.py", ACLSH_OPTIONS=options)
    assert got.stdout == f"({mode}, 0)\n(0, ({mode}, 0), 0)\n", got.stderr


def test_a_child_forked_after_the_first_call_is_refused(run):
    got = run(
        """
        import multiprocessing, subprocess
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply(sum, [[1, 2]]))
            try:
                pool.apply(rt.get_device_count)
            except RuntimeError as refusal:
                print("spawn" in str(refusal))
        print(subprocess.run(["true"]).returncode, rt.get_device())
        """
    )
    got.clean("3\nTrue\n0 (0, 0)\n")


@pytest.mark.parametrize("early", [True, False])
def test_faulthandler(run, early):
    helper = "def check(fn, *args):\n    return fn(*args)\n"
    source = (
        f"import faulthandler; faulthandler.enable()\n{RACE}{helper}check(race)\nimport ctypes; ctypes.string_at(8)"
    )
    got = run(source, PYTHONFAULTHANDLER="1" if early else "")
    assert "demo.py:8: error: race" in got.stderr and "Segmentation fault" in got.stderr
    assert got.status == -11  # the program's own crash stays one


def test_del_and_atexit_free_things_at_shutdown(run):
    got = run(
        """
        import atexit
        class Buffer:
            def __init__(self):
                self.ptr, _ = rt.malloc(64, 0)
            def __del__(self):
                rt.memset(self.ptr, 64, True, 64)
                print(aclx.read(self.ptr, 4, 1), hasattr(rt, "absent"), rt.free(self.ptr))
        buffer, other = Buffer(), rt.malloc(64, 0)[0]
        atexit.register(rt.free, other)
        forgotten, _ = rt.malloc(64, 0)
        """
    )
    assert (got.status, got.stdout) == (0, "[1] False 0\n"), got.stderr
    assert [(f["kind"], f["line"]) for f in got.findings] == [("leak", 11)]
    assert "`forgotten`" in got.findings[0]["message"]


@pytest.mark.parametrize(
    ("ending", "status"), [("", 3), ("raise SystemExit(0)", 3), ("raise SystemExit(7)", 7), ("1 / 0", 1)]
)
def test_the_exit_status(run, ending, status):
    got = run(f"{RACE}race()\n{ending}")
    got.only("race")
    assert got.status == status


def test_a_server_runs_in_flat_memory(run):
    run(
        """
        import gc, sys, threading, weakref
        N = 1 << 16
        context, me = rt.get_context()[0], threading.get_ident()
        stream, _ = rt.create_stream()
        rt.subscribe_report(me, stream)
        def request(i):
            frame, (dev, _), (host, _) = bytes(N), rt.malloc(N, 0), rt.malloc_host(N)
            rt.memcpy(dev, N, util.bytes_to_ptr(frame), N, H2D)
            rt.memcpy_async(host, N, dev, N, D2H, stream)
            rt.launch_callback(len, [frame], 1, stream)
            rt.process_report(-1)
            rt.synchronize_stream(stream)
            util.ptr_to_bytes(host, N), eval("rt.get_device()"), rt.free(dev), rt.free_host(host)
        def held():
            return int(open("/proc/self/statm").read().split()[1]) * 4096
        for i in range(5000): request(i)
        before = held()
        for i in range(10000): request(i)
        print(held() - before < 32 << 20)  # each request handles 192 KiB
        """
    ).clean("True\n")
