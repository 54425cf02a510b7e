# expect: race
# The result of the first job says nothing of the second.
# with: -D WORKERS=1 | -D WORKERS=2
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
with futures.ThreadPoolExecutor(WORKERS) as pool:
    jobs = [pool.submit(download, host) for host in hosts]
    time.sleep(0.1)
    jobs[0].result()
    acl.util.ptr_to_bytes(hosts[1], 4)  # <-- here
for host in hosts: rt.free_host(host)
rt.free(dev); rt.reset_device(0)
