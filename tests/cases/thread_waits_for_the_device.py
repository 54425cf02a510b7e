# expect: clean
# A wait for the device covers a stream that another thread has destroyed meanwhile.
import acl, numpy as np, threading, time
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
dev, _ = rt.malloc(64, 0); host, _ = rt.malloc_host(64); rt.memset(dev, 64, 1, 64)
queued = threading.Event()
def work():
    rt.set_context(ctx); s, _ = rt.create_stream()
    rt.memcpy_async(host, 64, dev, 64, 2, s); queued.set()
    rt.destroy_stream(s)
t = threading.Thread(target=work); t.start()
queued.wait(); time.sleep(1)
rt.synchronize_device()
assert acl.util.ptr_to_bytes(host, 64)[0] == 1
t.join()
