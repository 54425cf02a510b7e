# expect: race
# Two threads use one block, and nothing keeps them apart.
# with: -D MODE=blocking -D SIZE=64 | -D MODE=blocking -D SIZE=4 | -D MODE=queued -D SIZE=64
import acl, numpy as np, threading, time
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
dev, _ = rt.malloc(64, 0); host, _ = rt.malloc_host(64); rt.memset(dev, 64, 1, 64)
def work(i):
    rt.set_context(ctx); s, _ = rt.create_stream(); mine, _ = rt.malloc_host(64); rt.memset(mine, 64, i, 64)
    time.sleep(i)
    rt.memcpy(dev, 64, mine, SIZE, 1) if MODE == "blocking" else rt.memcpy_async(dev, 64, mine, SIZE, 1, s)  # <-- here
    rt.synchronize_stream(s); rt.destroy_stream(s)
threads = [threading.Thread(target=work, args=(i,)) for i in range(2)]
for t in threads: t.start()
for t in threads: t.join()
