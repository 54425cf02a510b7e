# expect: clean
# Whichever thread lets go of a buffer last frees it, after the other has waited.
import acl, queue, threading, time
from concurrent import futures
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
hosts = [rt.malloc_host(64)[0] for _ in range(2)]
dev, _ = rt.malloc(64, 0); rt.memset(dev, 64, 1, 64)
def download(host):
    rt.set_context(ctx); s, _ = rt.create_stream()
    rt.memcpy_async(host, 64, dev, 64, 2, s)
    rt.synchronize_stream(s); rt.destroy_stream(s)
class Buffer:
    def __init__(self): self.ptr, _ = rt.malloc_host(64)
    def __del__(self): print(threading.current_thread().name); rt.free_host(self.ptr)
def worker(buffer): download(buffer.ptr)
buffer = Buffer()
threading.Thread(target=worker, args=(buffer,)).start()
time.sleep(0.1)
del buffer
for t in threading.enumerate()[1:]: t.join()
