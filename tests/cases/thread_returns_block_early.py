# expect: race
# The reader hands the block back before it reads it.
# with: -D SLEEP=0 | -D SLEEP=1
import acl, queue, threading, time
acl.init(); acl.rt.set_device(0)
host, _ = acl.rt.malloc_host(64)
acl.rt.memset(host, 64, 1, 64)
free = queue.Queue()
def reader():
    free.put(host)                        # the bug: these two lines are swapped
    if SLEEP: time.sleep(1e-6)
    print(acl.util.ptr_to_bytes(host, 4))  # <-- here
t = threading.Thread(target=reader); t.start()
acl.rt.memset_async(free.get(), 64, 2, 64, 0)  # <-- here
t.join()
acl.rt.synchronize_stream(0)
acl.rt.free_host(host); acl.rt.reset_device(0); acl.finalize()
