## wrong number or type
raises(TypeError, "acl.rt.malloc args parse failed", rt.malloc, 64)
raises(TypeError, "got 3 arguments, but the call is dev_ptr, ret = acl.rt.malloc(size, policy)", rt.malloc, 64, 0, 0)
raises(TypeError, "acl.rt.free args parse failed", rt.free)
raises(TypeError, "acl.init args parse failed", acl.init, None)
raises(TypeError, "acl.init args parse failed", acl.init, "", "")

## keywords
raises(TypeError, "takes no keyword arguments", rt.malloc, size=64, policy=0)
raises(TypeError, "takes no keyword arguments", rt.get_context, x=1)

## extra arguments to a function that takes none
eq(rt.get_context(0), rt.get_context())
eq(rt.get_device_count("a", None), (2, 0))

## not an int
for bad in [None, 1.5, float("nan"), "8", [8]]:
    raises(TypeError, "size must be an int", rt.malloc, bad, 0)
    raises(TypeError, "policy must be an int", rt.malloc, 64, bad)
    raises(TypeError, "dev_ptr must be an int", rt.free, bad)
    raises(TypeError, "stream must be an int", rt.synchronize_stream, bad)
raises(TypeError, "`//`", rt.malloc, 1024 / 2, 0)
raises(TypeError, "null is 0", rt.synchronize_stream, None)
raises(TypeError, "unpack the pair that a call returns, as in `dev_ptr, ret = ...`", rt.free, rt.malloc(64, 0))  ### leak
raises(TypeError, "bytes_to_ptr", rt.memcpy, device(), 4, b"abcd", 4, H2D)

## bools and subclasses are ints
class Size(int):
    pass
ok(rt.free(ok(rt.malloc(True, False))))
ok(rt.free(ok(rt.malloc(Size(64), Size(0)))))

## sizes wrap at 64 bits, and the finding gives them as typed
before = rt.get_mem_info(1)
for size in [-1, 2**63, 2**64, 2**200]:
    result = rt.malloc(size, 0)  ### failed-call
    fails(100000 if size != 2**63 else None, result, f"size is {size}")
    eq(result[0], 0)
fails(None, rt.malloc(2**9000, 0), "a number of 9001 bits")
eq(rt.get_mem_info(1), before)
ok(rt.free(ok(rt.malloc(2**64 + 64, 0)) + 2**64))

## enums, ids and timeouts have 32 bits
for n in [2**31, -2**31 - 1, 2**70]:
    raises(TypeError, "signed 32-bit", rt.set_device, n)
    raises(TypeError, "signed 32-bit", rt.malloc, 64, n)
    raises(TypeError, "signed 32-bit", rt.synchronize_stream_with_timeout, 0, n)
for n in [-1, 2**32]:
    raises(TypeError, "unsigned 32-bit", rt.wait_and_reset_notify, ok(rt.create_notify(0)), 0, n)  ### leak

## a numpy integer is an enum but not a size
import numpy as np
raises(TypeError, "convert it with int()", rt.malloc, np.int64(64), 0)
raises(TypeError, "dev_ptr must be an int", rt.free, np.uint64(device()))
ok(rt.malloc(64, np.int32(0)))  ### leak
ok(rt.set_device(np.int64(1)))

## the modules export no constants
raises(AttributeError, "write ACL_MEMCPY_HOST_TO_DEVICE = 1", getattr, acl, "ACL_MEMCPY_HOST_TO_DEVICE")
assert not [name for name in dir(acl) + dir(rt) if name.startswith("ACL_")]

## what aclsh lacks does not exist
for module, name in [(acl, "prof"), (rt, "mem_uce_repair"), (acl.media, "vdec_create_channel")]:
    assert not hasattr(module, name) and name not in dir(module)
    raises(AttributeError, "aclsh does not support", getattr, module, name)
assert "bytes_to_ptr" in dir(util)
raises(AttributeError, "Did you mean: 'memcpy'?", getattr, rt, "memcopy")
raises(AttributeError, "Did you mean: 'acl.rt.malloc'?", getattr, acl, "malloc")

## a failure keeps the shape of the result
eq(rt.malloc(0, 0), (0, 100000))  ### failed-call
eq(rt.get_mem_info(99), (0, 0, 107016))  ### failed-call
eq(rt.stream_query(12345), (65535, 107017))  ### failed-call
eq(rt.create_context(9), (0, 107001))  ### failed-call

## out of memory is a return value, and a retry works
fails(207001, rt.malloc(1 << 40, 0))
big = ok(rt.malloc(60 << 30, 0))
eq(rt.malloc(60 << 30, 0), (0, 207001))  ### failed-call
ok(rt.free(big))
big = ok(rt.malloc(60 << 30, 0))  ### leak
end = big + (60 << 30) - 16
aclx.write(end, UINT8, range(16))
eq(peek(end, 16), list(range(16)))

## wild pointers
good, stream = device(), ok(rt.create_stream())  ### leak
fails(100000, rt.memcpy(0, 8, good, 8, D2D))
fails(None, rt.memcpy(1, 8, good, 8, D2D))  ### invalid-pointer
fails(None, rt.memcpy(-1, 8, good, 8, D2D), "dst is -1")  ### invalid-pointer
fails(None, rt.memset(0xDEADBEEF, 8, 0, 8))  ### invalid-pointer
fails(None, rt.memset(stream, 8, 0, 8))  ### invalid-pointer
fails(None, rt.memset(good, 2**64 - 1, 0, 2**64 - 1))  ### out-of-bounds

## an overrun never spills into a neighbour
a, b, src = device(64, 1), device(64, 2), device(4096, 9)
fails(107000, rt.memcpy(a, 32, src, 64, D2D))
ok(rt.memcpy(a, 4096, src, 64, D2D))
fails(None, rt.memcpy(a, 65, src, 65, D2D))  ### out-of-bounds
fails(None, rt.memcpy(a, 4096, src, 4096, D2D))  ### out-of-bounds
eq(peek(b, 64), [2] * 64)

## a count of 0 touches nothing
a, b = device(), device()
ok(rt.memset_async(a, 64, 1, 64, 0))
ok(rt.memcpy(b, 64, a, 0, D2D))
ok(rt.memset(a, 64, 0, 0))
ok(rt.synchronize_stream(0))

## partial overlap in either direction
a = device(128)
rt.memcpy(a + 8, 64, a, 64, D2D)  ### overlap failed-call
rt.memcpy(a, 64, a + 8, 64, D2D)  ### overlap failed-call

## a stale pointer stays stale
old = device()
ok(rt.free(old))
new = device(64, 5)
fails(None, rt.memset(old, 64, 1, 64))  ### use-after-free
eq(peek(new), [5] * 4)

## swapped handles change nothing
stream, event = ok(rt.create_stream()), ok(rt.create_event())  ### leak
fails(107017, rt.record_event(stream, event))
fails(107017, rt.stream_wait_event(event, stream))
fails(107017, rt.destroy_stream(event))
ok(rt.record_event(event, stream))
ok(rt.destroy_stream(stream))

## a copy between devices needs peer access
near = device(64, 3)
ok(rt.set_device(1))
far = device()
ok(rt.set_device(0))
rt.memcpy(far, 64, near, 64, D2D)  ### wrong-device failed-call
finding = [f for f in aclx.findings() if f.kind == "wrong-device"][0]
assert "device_enable_peer_access" in finding.message + finding.hint

## an ignored code comes before the findings that it causes
ptr, ret = rt.malloc(1 << 40, 0)  ### failed-call
rt.memset(ptr + 64, 64, 0, 64)  ### invalid-pointer failed-call
eq(aclx.findings()[0].code, 207001)
