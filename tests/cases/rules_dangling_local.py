# expect: dangling-host-pointer
# The bytes die at the return.
import acl, numpy as np
def to_ptr(a):
    data = a.tobytes()
    ptr = acl.util.bytes_to_ptr(data)  # <-- here
    return ptr, len(data)
ptr, n = to_ptr(np.ones(64, np.uint8))
dev, _ = acl.rt.malloc(n, 0); acl.rt.memcpy(dev, n, ptr, n, 1); acl.rt.free(dev)
