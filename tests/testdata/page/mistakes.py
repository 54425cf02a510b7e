from helpers import fill

SIZE = 4 << 20
upload, _ = acl.rt.create_stream()
host, _ = acl.rt.malloc_host(SIZE)
device, _ = acl.rt.malloc(SIZE, 0)
fill(device, SIZE)
acl.rt.memcpy_async(host, SIZE, device, SIZE, ACL_MEMCPY_DEVICE_TO_HOST, upload)
first = aclx.read(host, ACL_INT8, 1)  # </script><img src=x onerror="window.owned=1"><!-- /*data*/ and this line goes on for much longer than any card is wide, so that it has to wrap if its end is ever to be read: the end
acl.rt.synchronize_stream(upload)
pageable = bytes(SIZE)
acl.rt.memcpy(device, SIZE, acl.util.bytes_to_ptr(pageable), SIZE, ACL_MEMCPY_HOST_TO_DEVICE)
acl.rt.free(device)
acl.rt.memset(device, SIZE, 0, SIZE)
print(1 / 0)
