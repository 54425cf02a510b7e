"""Send a message to the device, copy it there, and bring it back, all on one stream."""
import acl

HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE = 1, 2, 3

message = b"Hello from device memory"
size = len(message)

acl.init()
acl.rt.set_device(0)
stream, ret = acl.rt.create_stream()
first, ret = acl.rt.malloc(size, 0)
second, ret = acl.rt.malloc(size, 0)
host, ret = acl.rt.malloc_host(size)  # pinned, so a copy into it is truly asynchronous
acl.rt.memcpy(first, size, acl.util.bytes_to_ptr(message), size, HOST_TO_DEVICE)

# These two calls only queue work. A stream runs its work in order.
acl.rt.memcpy_async(second, size, first, size, DEVICE_TO_DEVICE, stream)
acl.rt.memcpy_async(host, size, second, size, DEVICE_TO_HOST, stream)

# Delete the next line, and aclsh tells you what went wrong and where to put it back.
acl.rt.synchronize_stream(stream)
echo = acl.util.ptr_to_bytes(host, size)

assert echo == message
print(f"{acl.get_soc_name()} sent back {size} bytes: {echo.decode()}")

acl.rt.free_host(host)
acl.rt.free(second)
acl.rt.free(first)
acl.rt.destroy_stream(stream)
acl.rt.reset_device(0)
acl.finalize()
