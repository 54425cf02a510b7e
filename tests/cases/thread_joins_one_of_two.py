# expect: race
# To join one thread says nothing of another, though that ended earlier.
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
threads = [threading.Thread(target=download, args=(host,)) for host in hosts]
for t in threads: t.start(); time.sleep(0.1)
threads[1].join()
acl.util.ptr_to_bytes(hosts[1], 4)
acl.util.ptr_to_bytes(hosts[0], 4)  # <-- here
threads[0].join()
for host in hosts: rt.free_host(host)
rt.free(dev); rt.reset_device(0)
