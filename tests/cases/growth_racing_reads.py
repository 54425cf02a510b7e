# expect: race
# The time that this takes must be in proportion to -D K.
import acl
rt = acl.rt
K = globals().get("K", 10000)
dev, _ = rt.malloc(64 * K, 0); host, _ = rt.malloc_host(64 * K); rt.memset(dev, 64 * K, 1, 64 * K)
for i in range(K):
    rt.memcpy_async(host + 64 * i, 64, dev + 64 * i, 64, 2, 0)
    acl.util.ptr_to_bytes(host, 64 * i + 64)  # <-- here
