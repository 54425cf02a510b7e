# expect: clean
# Each way to wait for a pool orders what it waited for.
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
def read(host): assert acl.util.ptr_to_bytes(host, 1) == b"\1"
with futures.ThreadPoolExecutor(2) as pool:
    for host, _ in zip(hosts, pool.map(download, hosts)): read(host)
    futures.wait([pool.submit(download, host) for host in hosts])
    list(pool.map(read, hosts))
    jobs = {pool.submit(download, host): host for host in hosts}
    for job in futures.as_completed(jobs): read(jobs[job])
    for host in hosts: pool.submit(download, host).add_done_callback(lambda _, host=host: read(host))
for host in hosts: read(host)
for host in hosts: rt.free_host(host)
rt.free(dev); rt.reset_device(0)
