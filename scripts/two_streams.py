"""One stream uploads and another adds. An event orders them without stopping the host."""
import acl
import aclx

HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2
SUM, INT32 = 10, 3
N = 8
SIZE = N * acl.data_type_size(INT32)

acl.init()
acl.rt.set_device(0)
upload, ret = acl.rt.create_stream()
compute, ret = acl.rt.create_stream()
uploaded, ret = acl.rt.create_event()
host_in, ret = acl.rt.malloc_host(SIZE)
host_out, ret = acl.rt.malloc_host(SIZE)
addend, ret = acl.rt.malloc(SIZE, 0)
total, ret = acl.rt.malloc(SIZE, 0)

squares = [i * i for i in range(N)]
aclx.write(host_in, INT32, squares)
aclx.write(total, INT32, [1000] * N)

acl.rt.memcpy_async(addend, SIZE, host_in, SIZE, HOST_TO_DEVICE, upload)
acl.rt.record_event(uploaded, upload)

# Streams have no order between them. This wait holds back `compute`, not the host.
acl.rt.stream_wait_event(compute, uploaded)
acl.rt.reduce_async(total, addend, SIZE, SUM, INT32, compute, 0)
acl.rt.memcpy_async(host_out, SIZE, total, SIZE, DEVICE_TO_HOST, compute)

# One synchronize covers both streams, because `compute` waited for `upload`.
acl.rt.synchronize_stream(compute)
result = aclx.read(host_out, INT32, N)

assert result == [1000 + square for square in squares]
print("uploaded on one stream:", squares)
print("added to 1000 on another:", result)

acl.rt.free(total)
acl.rt.free(addend)
acl.rt.free_host(host_out)
acl.rt.free_host(host_in)
acl.rt.destroy_event(uploaded)
acl.rt.destroy_stream(compute)
acl.rt.destroy_stream(upload)
acl.rt.reset_device(0)
acl.finalize()
