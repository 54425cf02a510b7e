"""Pageable, registered and managed memory, and 2D copies."""
rt, util, SIZE = acl.rt, acl.util, 4096


def double(i, data):
    data[i] = 2 * data[i] + 1


device, _ = rt.malloc(SIZE, 0)
source, result = bytes(range(256)) * 16, bytes(SIZE)
source_ptr, result_ptr = util.bytes_to_ptr(source), util.bytes_to_ptr(result)
print(rt.memcpy_async(device, SIZE, source_ptr, SIZE, 1, 0), rt.memcpy2d(result_ptr, 7, device + 3, 100, 5, 9, 2))
print(rt.memcpy2d_async(device, 64, source_ptr + 200, 3, 2, 4, 1, 0), rt.memset(result_ptr + 70, 4, 9, 4))
rt.synchronize_stream(0)
print(result[:80].hex(), aclx.read(device, ACL_UINT8, 200)[::8])

mapped, ret = rt.host_register(result_ptr, SIZE, 0)
aclx.launch(double, 80, (aclx.view(mapped, ACL_UINT8, 80),), 0)
rt.synchronize_stream(0)
print(ret, result[:80].hex(), rt.host_unregister(result_ptr))

managed, ret = aclx.malloc_managed(SIZE, aclx.HOST)
aclx.write(managed, ACL_INT16, range(100))
print(ret, aclx.attach_async(managed, aclx.GLOBAL, 0), aclx.prefetch_async(managed, SIZE, 0, 0))
aclx.launch(double, 100, (aclx.view(managed, ACL_INT16, 100),), 0)
print(aclx.prefetch_async(managed, 200, -1, 0), aclx.attach_async(managed, aclx.HOST, 0), rt.synchronize_stream(0))
print(aclx.read(managed, ACL_INT16, 100)[::9], rt.free(managed), rt.free(device))
