"""50,000 copies that keep their stream a quarter busy. One takes twelve times as long."""
import time

SLOW = 2 << 20
host, _ = acl.rt.malloc_host(SLOW)
device, _ = acl.rt.malloc(SLOW, 0)
acl.rt.memset(host, SLOW, 0, SLOW)


def copy(size):
    acl.rt.memcpy_async(device, size, host, size, ACL_MEMCPY_HOST_TO_DEVICE, 0)


start = aclx.now()
copy(4096)
acl.rt.synchronize_stream(0)
each = aclx.now() - start
for i in range(50_000):
    copy(SLOW if i == 31_000 else 4096)
    time.sleep(2 * each)
acl.rt.synchronize_stream(0)
