# expect: race
# The wait for 0 or more is already true.
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream()
x, _ = rt.malloc(64, 0); y, _ = rt.malloc(64, 0); flag, _ = rt.malloc(64, 0)
rt.memset(flag, 64, 0, 64); rt.memset(x, 64, 0, 64)
rt.memset_async(x, 64, 7, 64, a); rt.value_write(flag, 1, 0, a)
rt.value_wait(flag, 0, 0, b)              # should wait for 1
rt.memcpy_async(y, 64, x, 64, 3, b)  # <-- here
rt.synchronize_stream(b); print(aclx.read(y, ACL_UINT8, 1)); rt.synchronize_stream(a)
for p in (x, y, flag): rt.free(p)
rt.destroy_stream(a); rt.destroy_stream(b)
