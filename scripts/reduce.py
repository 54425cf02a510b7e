"""reduce_async works element by element and in place: dst[i] = op(dst[i], src[i])."""
import acl
import aclx

SUM, MAX, MIN = 10, 11, 12
FLOAT32, FLOAT16, INT8 = 0, 1, 2

acl.init()
acl.rt.set_device(0)
stream, ret = acl.rt.create_stream()


def reduce(kind: int, dtype: int, left: list[float], right: list[float]) -> list[float]:
    size = len(left) * acl.data_type_size(dtype)  # the count is in bytes
    dst, ret = acl.rt.malloc(size, 0)
    src, ret = acl.rt.malloc(size, 0)
    aclx.write(dst, dtype, left)
    aclx.write(src, dtype, right)
    acl.rt.reduce_async(dst, src, size, kind, dtype, stream, 0)
    acl.rt.synchronize_stream(stream)
    result = aclx.read(dst, dtype, len(left))
    acl.rt.free(src)
    acl.rt.free(dst)
    return result


for name, kind, dtype, left, right, expected, note in [
    ("fp32 SUM", SUM, FLOAT32, [1, 5, 3], [4, 2, 3], [5, 7, 6], ""),
    ("fp32 MAX", MAX, FLOAT32, [1, 5, 3], [4, 2, 3], [4, 5, 3], ""),
    ("fp32 MIN", MIN, FLOAT32, [1, 5, 3], [4, 2, 3], [1, 2, 3], ""),
    ("int8 SUM", SUM, INT8, [100, 127], [27, 1], [127, -128], "  (integers wrap)"),
    ("fp16 SUM", SUM, FLOAT16, [2048, 2048], [1, 3], [2048, 2052], "  (ties round to even)"),
]:
    result = reduce(kind, dtype, left, right)
    assert result == expected
    print(f"{name} of {left} and {right} is {result}{note}")

acl.rt.destroy_stream(stream)
acl.rt.reset_device(0)
acl.finalize()
