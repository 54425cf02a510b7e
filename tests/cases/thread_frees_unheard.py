# expect: free-in-flight
# Another thread has waited for the copy, but only a sleep says so.
import acl, numpy as np, threading, time
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
dev, _ = rt.malloc(64, 0); host, _ = rt.malloc_host(64); rt.memset(dev, 64, 1, 64)
def work():
    rt.set_context(ctx); s, _ = rt.create_stream()
    rt.memcpy_async(host, 64, dev, 64, 2, s); rt.synchronize_stream(s); rt.destroy_stream(s)
t = threading.Thread(target=work); t.start()
time.sleep(1)
rt.free(dev)  # <-- here
t.join()
