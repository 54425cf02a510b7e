# expect: clean
# A flag in pinned memory is real synchronisation, however it is written.
# with: -D MODE=store | -D MODE=memset | -D MODE=write
import acl, numpy as np, threading, time
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
dev, _ = rt.malloc(64, 0); host, _ = rt.malloc_host(64); rt.memset(dev, 64, 1, 64)
flag, _ = rt.malloc_host(64); rt.memset(flag, 64, 0, 64)
view = acl.util.ptr_to_numpy(flag, (64,), 2)
def work(i):
    rt.set_context(ctx); s, _ = rt.create_stream()
    if i == 0:
        time.sleep(0.01); rt.memcpy_async(host, 64, dev, 64, 2, s); rt.synchronize_stream(s)
        if MODE == "store": view[0] = 1
        elif MODE == "memset": rt.memset(flag, 64, 1, 4)
        else: aclx.write(flag, ACL_UINT8, [1])
    else:
        while acl.util.ptr_to_bytes(flag, 1) == b"\0": time.sleep(0.001)
        assert acl.util.ptr_to_bytes(host, 64)[0] == 1
threads = [threading.Thread(target=work, args=(i,)) for i in range(2)]
for t in threads: t.start()
for t in threads: t.join()
