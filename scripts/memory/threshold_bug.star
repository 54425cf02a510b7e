# aclsh --product jetson-tx1
"""Mapped memory read too early: the kernel is only queued, so the values are stale."""
N = 10

def threshold(i: int, values: aclx.view, result: aclx.view) -> None:
    result[i] = 1 if values[i] > 0.5 else 0

values, ret = acl.rt.malloc_host(4 * N)
result, ret = acl.rt.malloc_host(4 * N)
aclx.write(values, ACL_FLOAT, [0.84, 0.39, 0.78, 0.8, 0.91, 0.2, 0.34, 0.77, 0.28, 0.55])
aclx.write(result, ACL_INT32, [-1] * N)
mapped_values, ret = acl.rt.host_get_device_pointer(values, 0)
mapped_result, ret = acl.rt.host_get_device_pointer(result, 0)

aclx.launch(threshold, N, [aclx.view(mapped_values, ACL_FLOAT, N), aclx.view(mapped_result, ACL_INT32, N)], 0)
print("too early:     ", aclx.read(result, ACL_INT32, N))
acl.rt.synchronize_device()
print("after the wait:", aclx.read(result, ACL_INT32, N))

acl.rt.free_host(values)
acl.rt.free_host(result)
