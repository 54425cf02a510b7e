# expect: uninitialized
# The copy was dropped with its stream.
import acl
rt = acl.rt
s, _ = rt.create_stream(); dev, _ = rt.malloc(64, 0); host, _ = rt.malloc_host(64)
rt.memset(dev, 64, 7, 64)
rt.memcpy_async(host, 64, dev, 64, 2, s)
rt.destroy_stream_force(s)                # or stream_abort
print(acl.util.ptr_to_bytes(host, 4))  # <-- here
rt.free(dev); rt.free_host(host)
