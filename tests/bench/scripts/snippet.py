"""A whole small program: allocate, copy, wait, check and free."""

import acl

size = 64 << 10
a, ret = acl.rt.malloc(size, 0)
b, ret = acl.rt.malloc(size, 0)
stream, ret = acl.rt.create_stream()
ret = acl.rt.memset_async(a, size, 7, size, stream)
ret = acl.rt.memcpy_async(b, size, a, size, 3, stream)
ret = acl.rt.synchronize_stream(stream)
assert ret == 0
acl.rt.destroy_stream(stream)
acl.rt.free(a)
acl.rt.free(b)
