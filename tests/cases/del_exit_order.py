# expect: use-after-free
# At exit CPython resets the device first, and then frees.
import acl
class Resource:
    def __init__(self): acl.init(); acl.rt.set_device(0)
    def __del__(self): print("reset"); acl.rt.reset_device(0); acl.finalize()
class Buf:
    def __init__(self): self.ptr, _ = acl.rt.malloc(64, 0)
    def __del__(self): print("free"); acl.rt.free(self.ptr)  # <-- here
res = Resource()
buf = Buf()
