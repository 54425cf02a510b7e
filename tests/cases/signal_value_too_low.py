# expect: race
# The wait is met by an earlier write than the one that follows the data.
# with: -D MODE=stale | -D MODE=counter | -D MODE=memset
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
x, _ = rt.malloc(128, 0); y, _ = rt.malloc(128, 0); flag, _ = rt.malloc(64, 0)
rt.memset(flag, 64, 0, 64); rt.memset(x, 128, 0, 128)
if MODE == "stale":
    rt.value_write(flag, 1, 0, a); rt.synchronize_stream(a)
elif MODE == "counter":
    rt.value_write(flag, 1, 0, a)
else:
    rt.memset(flag, 64, 1, 1)
rt.memset_async(x, 128, 7, 128, a)
if MODE == "memset": rt.memset_async(flag, 64, 2, 1, a)
else: rt.value_write(flag, 2, 0, a)
rt.value_wait(flag, 1, 0, b)
rt.memcpy_async(y, 128, x, 128, 3, b)  # <-- here
rt.synchronize_device()
