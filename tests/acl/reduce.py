## the checks, in order
a, b = device(), device()
fails(100000, rt.reduce_async(0, b, 0, 0, 9, 0, 0))
fails(100000, rt.reduce_async(a, 0, 0, 0, 9, 0, 0))
fails(100000, rt.reduce_async(a, b, 64, SUM, FP32, 0, 1), "reserve")
for wide in [ACL_INT64, ACL_DOUBLE, ACL_BOOL, -1, 256]:
    fails(100000, rt.reduce_async(a, b, 0, 0, wide, 0, 0))
fails(107000, rt.reduce_async(a, b, 0, SUM, FP32, 0, 0))
for kind in [0, 9, 14]:
    fails(107000, rt.reduce_async(a, b, 64, kind, FP32, 0, 0))
fails(107000, rt.reduce_async(a, b, (4 << 30) + 4, SUM, FP32, 0, 0))
for lacking in [UINT8, ACL_UINT16, UINT32, ACL_INT4]:
    fails(207000, rt.reduce_async(a + 1, b, 8, SUM, lacking, 0, 0))
fails(207000, rt.reduce_async(a, b, 64, 13, FP32, 0, 0))
fails(107008, rt.reduce_async(a + 2, b, 8, SUM, FP32, 0, 0))
fails(107008, rt.reduce_async(a, b + 1, 8, SUM, FP16, 0, 0))
ok(rt.reduce_async(a + 1, b + 3, 8, SUM, INT8, 0, 0))
stream = ok(rt.create_stream())  ### leak
ok(rt.synchronize_stream(0))
context = ok(rt.create_context(0))
fails(107003, rt.reduce_async(a, b, 64, SUM, UINT8, stream, 0))
ok(rt.destroy_context(context))
fails(107002, rt.reduce_async(a, b, 64, SUM, UINT8, 0, 0))

## EQUAL on a product that only sums | --product training
fails(107000, rt.reduce_async(device(), device(), 64, 13, FP32, 0, 0))

## what a card does not check
def refused(ret):
    assert ret != 0 or rt.synchronize_stream(0) != 0

a, b, raw = device(), device(), ok(rt.malloc(64, 0))  ### leak
refused(rt.reduce_async(a, b, 10, SUM, FP32, 0, 0))  ### partial-element failed-call
refused(rt.reduce_async(a, b, 128, SUM, FP32, 0, 0))  ### out-of-bounds failed-call
rt.reduce_async(raw, b, 64, SUM, FP32, 0, 0)  ### uninitialized
rt.synchronize_stream(0)
ok(rt.set_device(1))
refused(rt.reduce_async(device(), b, 64, SUM, FP32, 0, 0))  ### wrong-device failed-call

## special values
inf, nan = float("inf"), float("nan")
a, b = device(), device()
for dtype, kind, left, right, want in [
    (INT8, SUM, [127, -128], [1, -1], [-128, 127]),
    (INT16, SUM, [32767], [1], [-32768]),
    (INT32, SUM, [2**31 - 1], [1], [-2**31]),
    (FP32, SUM, [inf, inf, nan, -0.0, 3e38], [1, -inf, 1, -0.0, 3e38], [inf, nan, nan, -0.0, inf]),
    (FP32, MAX, [nan, 1, -0.0], [1, nan, 0.0], [nan, nan, 0.0]),
    (FP16, MIN, [nan, 1, 0.0], [1, nan, -0.0], [nan, nan, -0.0]),
    (FP16, SUM, [2048, 2048, 65504], [1, 3, 16], [2048.0, 2052.0, inf]),
    (BF16, SUM, [256, 256], [1, 3], [256.0, 260.0]),
]:
    aclx.write(a, dtype, left)
    aclx.write(b, dtype, right)
    ok(rt.reduce_async(a, b, len(left) * acl.data_type_size(dtype), kind, dtype, 0, 0))
    ok(rt.synchronize_stream(0))
    eq(repr(aclx.read(a, dtype, len(left))), repr(want))
