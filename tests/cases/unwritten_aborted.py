# expect: uninitialized
# An aborted memset writes nothing, though a finished one before it did.
import acl
rt = acl.rt
s, _ = rt.create_stream(); host, _ = rt.malloc_host(128)
rt.memset_async(host, 64, 1, 64, s); rt.synchronize_stream(s)
rt.memset_async(host, 128, 2, 128, s); rt.stream_abort(s)
print(acl.util.ptr_to_bytes(host, 64))
print(acl.util.ptr_to_bytes(host + 64, 64))  # <-- here
