# expect: race
# The producer hands the buffer over before it waits.
# with: -D MODE=plain | -D MODE=sleep | -D MODE=work | -D MODE=warm | -D MODE=destroy
import acl, queue, threading, time
rt = acl.rt
MODE = globals().get("MODE", "sleep")
rt.set_device(0); ctx, _ = rt.get_context()
host, _ = rt.malloc_host(64); dev, _ = rt.malloc(64, 0); rt.memset(dev, 64, 1, 64)
q = queue.Queue()
def producer():
    rt.set_context(ctx); s, _ = rt.create_stream()
    for i in range(1100 if MODE == "warm" else 0):
        rt.memset_async(dev, 64, 1, 64, s); rt.synchronize_stream(s)
    rt.memcpy_async(host, 64, dev, 64, 2, s)
    q.put(host)                           # handed over before the wait
    if MODE != "destroy": rt.synchronize_stream(s)
    rt.destroy_stream(s)
t = threading.Thread(target=producer); t.start()
p = q.get()
if MODE == "sleep": time.sleep(1e-6)
if MODE == "work": table = [i * i for i in range(5000)]
acl.util.ptr_to_bytes(p, 4)  # <-- here
t.join(); rt.free(dev); rt.free_host(host); rt.reset_device(0)
