# expect: race
# The lock is released before the copy has been waited for.
import acl, numpy as np, threading, time
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
dev, _ = rt.malloc(64, 0); host, _ = rt.malloc_host(64); rt.memset(dev, 64, 1, 64)
lock = threading.Lock()
def work(i):
    rt.set_context(ctx); s, _ = rt.create_stream()
    time.sleep(i)
    with lock:
        rt.memcpy_async(dev, 64, host, 64, 1, s)  # <-- here
    rt.synchronize_stream(s)
threads = [threading.Thread(target=work, args=(i,)) for i in range(2)]
for t in threads: t.start()
for t in threads: t.join()
