# expect: free-in-flight
# An idle thread changes nothing about when the buffer dies.
import acl, threading, time
threading.Thread(target=time.sleep, args=(100,), daemon=True).start()
class Buf:
    def __init__(self): self.ptr, _ = acl.rt.malloc(64, 0)
    def __del__(self): acl.rt.free(self.ptr)  # <-- here
def submit():
    b = Buf()
    acl.rt.memset_async(b.ptr, 64, 0, 64, 0)
submit()
acl.rt.synchronize_stream(0)
