# expect: uninitialized
# What is unpacked may have padding, but must not be wholly or half unwritten.
# with: -D HOW=0 | -D HOW=1 | -D HOW=2
import acl, struct
host, _ = acl.rt.malloc_host(64); acl.rt.memset(host, 64, 1, 32)
data = acl.util.ptr_to_bytes(host, 64)
[list, lambda b: struct.unpack("16f", b), lambda b: memoryview(b).tolist()][HOW](data)  # <-- here
acl.rt.free_host(host)
