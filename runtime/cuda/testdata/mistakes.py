"""Each mistake is found alike on every back end, and none of them reaches the driver."""
rt = acl.rt
a, _ = rt.create_stream()
b, _ = rt.create_stream()  # finds: leak
x, _ = rt.malloc(4096, 0)
y, _ = rt.malloc(4096, 0)
host, _ = rt.malloc_host(4096)

aclx.read(y, ACL_INT32, 4)  # finds: uninitialized
rt.memset_async(x, 4096, 1, 4096, a)
rt.memcpy_async(y, 4096, x, 4096, 3, b)  # finds: race
rt.memcpy_async(host, 4096, y, 4096, 2, b)
assert rt.stream_query(b)[0] != ACL_STREAM_STATUS_COMPLETE
aclx.read(host, ACL_INT32, 4)
rt.synchronize_device()

assert rt.memcpy_async(x + 4032, 4096, y, 4096, 3, a) != 0  # finds: out-of-bounds
assert rt.memset_async(0xDEADBEEF, 64, 0, 64, a) != 0  # finds: invalid-pointer
assert rt.memcpy_async(x + 64, 128, x, 128, 3, a) != 0  # finds: overlap
rt.reduce_async(x, y, 6, 10, ACL_FLOAT, a, 0)  # finds: partial-element
rt.synchronize_device()

rt.memcpy_async(x, 4096, y, 4096, 3, a)
rt.free(y)  # finds: free-in-flight
assert rt.synchronize_stream(a) != 0
assert rt.memset_async(y, 64, 0, 64, a) != 0  # finds: use-after-free
assert rt.free(y) != 0  # finds: invalid-free

assert rt.memset_async(x, 64, 7, 64, a) == 0 and rt.synchronize_stream(a) == 0
assert aclx.read(x, ACL_INT8, 2) == [7, 7]
print("the device still works")
