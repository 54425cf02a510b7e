"""What every case in this folder starts with. acl_test.go describes the format."""
import acl
from acl import rt, util

try:
    import aclx
except ImportError:  # this is the vendor's acl, which has no findings and words its errors otherwise
    aclx = None

H2H, H2D, D2H, D2D = 0, 1, 2, 3
SUM, MAX, MIN = 10, 11, 12
FP32, FP16, INT8, INT32, UINT8, INT16, UINT32, BF16 = 0, 1, 2, 3, 4, 6, 8, 27


def eq(got, want):
    assert got == want and type(got) is type(want), f"got {got!r}, want {want!r}"


def ok(result):
    """Checks that a call returned 0, and returns its first result."""
    eq(result[-1] if isinstance(result, tuple) else result, 0)
    return result[0] if isinstance(result, tuple) else None


def fails(code, result, saying=""):
    """Checks a failed call's code, or that it has one if code is None, and its finding."""
    ret = result[-1] if isinstance(result, tuple) else result
    assert ret != 0 and code in (None, ret), f"got {result}, want code {code}"
    if not aclx:
        return
    message = acl.get_recent_err_msg()
    assert str(ret) in message and saying in message, message
    assert any(f.kind == "failed-call" and f.code == ret for f in aclx.findings()), "no failed-call"


def raises(kind, saying, fn, *args, **kwargs):
    try:
        fn(*args, **kwargs)
    except kind as e:
        assert saying in str(e) or not aclx, f"{str(e)!r} does not say {saying!r}"
    else:
        raise AssertionError(f"no {kind.__name__}")


def device(size=64, fill=0):
    ptr = ok(rt.malloc(size, 0))  # aclsh: ignore leak -- the cases leave what these helpers make
    ok(rt.memset(ptr, size, fill, size))
    return ptr


def pinned(size=64, fill=0):
    ptr = ok(rt.malloc_host(size))  # aclsh: ignore leak
    ok(rt.memset(ptr, size, fill, size))
    return ptr


def peek(ptr, n=4):
    return aclx.read(ptr, UINT8, n)


def stuck_stream():
    """Returns a stream that waits for a notify, and a function that frees it."""
    stream, other, notify = ok(rt.create_stream()), ok(rt.create_stream()), ok(rt.create_notify(0))  # aclsh: ignore leak
    ok(rt.wait_and_reset_notify(notify, stream, 0))
    return stream, lambda: ok(rt.record_notify(notify, other))
