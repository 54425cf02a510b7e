## every type goes there and back
dev = device()
for dtype, values in [
    (INT8, [-128, 127]), (UINT8, [0, 255]), (INT16, [-32768, 32767]), (ACL_UINT16, [65535]), (INT32, [-2**31]),
    (UINT32, [2**32 - 1]), (ACL_INT64, [-2**63]), (ACL_UINT64, [2**64 - 1]), (ACL_BOOL, [True, False]),
    (FP16, [0.5, 65504.0]), (BF16, [-1.5]), (FP32, [0.25]), (ACL_DOUBLE, [0.1]), (FP32, []),
]:
    eq(aclx.write(dev, dtype, values), None)
    eq(repr(aclx.read(dev, dtype, len(values))), repr(values))

## numpy's numbers are numbers
import numpy as np
dev = device()
aclx.write(dev, INT32, np.arange(3))
eq(aclx.read(dev, INT32, np.int64(3)), [0, 1, 2])
aclx.write(dev, FP32, np.array([0.5], dtype=np.float16))
eq(aclx.read(dev, FP32, 1), [0.5])

## a bad write writes nothing
dev = device()
raises(OverflowError, "values[1] is 128, and int8 holds -128 to 127", aclx.write, dev, INT8, [1, 128])
raises(OverflowError, "values[0] is -1", aclx.write, dev, ACL_UINT64, [-1])
raises(TypeError, "values[1] must be an int", aclx.write, dev, INT32, [1, 2.5])
raises(TypeError, "values[0] must be a number", aclx.write, dev, FP32, ["1"])
raises(TypeError, "not iterable", aclx.write, dev, FP32, 1)
raises(ValueError, "dtype 13", aclx.write, dev, ACL_STRING, [])
aclx.write(dev, INT32, [1] * 17)  ### out-of-bounds
eq(peek(dev, 64), [0] * 64)
for n in [-1, 2**62, 2**64]:
    raises(ValueError, "negative or too large", aclx.read, dev, FP32, n)
    raises(ValueError, "negative or too large", aclx.view, dev, FP32, n)

## kernels take views and numbers
def axpy(i, y, a, step):
    y[i] = a * i + step

dev = device()
view = aclx.view(dev, FP32, 4)
eq(len(view), 4)
ok(aclx.launch(axpy, 4, (view, 0.5, True), 0))
ok(rt.synchronize_stream(0))
eq(aclx.read(dev, FP32, 4), [1.0, 1.5, 2.0, 2.5])
raises(TypeError, "args[1] must be a view", aclx.launch, axpy, 4, [view, "a", 1], 0)
raises(TypeError, "a list or a tuple", aclx.launch, axpy, 4, view, 0)
raises(OverflowError, "64 bits", aclx.launch, axpy, 4, [view, 1, 2**63], 0)
raises(TypeError, "only a kernel", axpy, 0, view, 1, 1)
raises(RuntimeError, "only inside a kernel", aclx.copy_async, view, view)

## a kernel starts a copy
def mirror(i, dst, src):
    aclx.copy_async(dst, src)

dst, src = device(), device(64, 6)
ok(aclx.launch(mirror, 1, [aclx.view(dst, UINT8, 64), aclx.view(src, UINT8, 64)], 0))
ok(rt.synchronize_stream(0))
eq(peek(dst), [6] * 4)

## managed memory
ptr = ok(aclx.malloc_managed(64, aclx.HOST))
aclx.write(ptr, UINT8, [1] * 64)
ok(aclx.attach_async(ptr, aclx.GLOBAL, 0))
ok(aclx.prefetch_async(ptr, 64, 0, 0))
ok(aclx.prefetch_async(ptr, 64, -1, 0))
ok(rt.synchronize_stream(0))
eq(util.ptr_to_bytes(ptr, 2), b"\1\1")
fails(None, aclx.malloc_managed(64, 7))
ok(rt.free(ptr))

## findings are values
import sys
rt.malloc(0, 0); line = sys._getframe().f_lineno  ### failed-call
[f] = aclx.findings()
eq([f.kind, f.severity, f.line, f.count, f.code], ["failed-call", "warning", line, 1, 100000])
assert f.message.startswith("acl.rt.malloc returned 100000 (ACL_ERROR_INVALID_PARAM): ") and f.message in repr(f)
