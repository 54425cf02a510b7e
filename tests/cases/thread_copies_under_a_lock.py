# expect: clean
# The lock that the fix suggests is enough.
import acl, numpy as np, threading, time
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
dev, _ = rt.malloc(64, 0); host, _ = rt.malloc_host(64); rt.memset(dev, 64, 1, 64)
lock = threading.Lock()
def work(i):
    rt.set_context(ctx); s, _ = rt.create_stream()
    for turn in range(3):
        with lock:
            rt.memset(host, 64, i, 64); rt.memcpy_async(dev, 64, host, 64, 1, s)
            time.sleep(0.001)
            rt.synchronize_stream(s)
threads = [threading.Thread(target=work, args=(i,)) for i in range(2)]
for t in threads: t.start()
for t in threads: t.join()
