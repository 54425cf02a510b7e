# aclsh --product jetson-tx1
"""Zero-copy removes the copy, not the wait: synchronize before reading a kernel's result."""
N = 10
PAGE = 4096
ASCEND = acl.get_soc_name().startswith("Ascend")  # which maps only whole pages that are registered

def threshold(i: int, values: aclx.view, result: aclx.view) -> None:
    result[i] = 1 if values[i] > 0.5 else 0

values, ret = acl.rt.malloc_host(PAGE)
result, ret = acl.rt.malloc_host(PAGE)
aclx.write(values, ACL_FLOAT, [0.84, 0.39, 0.78, 0.8, 0.91, 0.2, 0.34, 0.77, 0.28, 0.55])
aclx.write(result, ACL_INT32, [-1] * N)
if ASCEND:
    acl.rt.host_register_v2(values, PAGE, ACL_HOST_REG_MAPPED)
    acl.rt.host_register_v2(result, PAGE, ACL_HOST_REG_MAPPED)
mapped_values, ret = acl.rt.host_get_device_pointer(values, 0)
mapped_result, ret = acl.rt.host_get_device_pointer(result, 0)

aclx.launch(threshold, N, [aclx.view(mapped_values, ACL_FLOAT, N), aclx.view(mapped_result, ACL_INT32, N)], 0)
acl.rt.synchronize_device()
print("after the wait:", aclx.read(result, ACL_INT32, N))

if ASCEND:
    acl.rt.host_unregister(values)
    acl.rt.host_unregister(result)
acl.rt.free_host(values)
acl.rt.free_host(result)
