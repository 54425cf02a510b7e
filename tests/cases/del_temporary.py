# expect: use-after-free
# The buffer dies before memset is called.
import acl
class Buf:
    def __init__(self): self.ptr, _ = acl.rt.malloc(64, 0)
    def __del__(self): acl.rt.free(self.ptr)
acl.rt.memset(Buf().ptr, 64, 0, 64)  # <-- here
