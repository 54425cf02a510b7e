# expect: uninitialized
# A task behind a blocking callback needs more than the callback wrote.
import acl, threading, time
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
a, _ = rt.create_stream(); b, _ = rt.create_stream()
x, _ = rt.malloc(64, 0); y, _ = rt.malloc(64, 0); host, _ = rt.malloc_host(64)
run = True
def serve(args):
    rt.set_context(ctx)
    while run: rt.process_report(100)
tid, _ = acl.util.start_thread(serve, []); rt.subscribe_report(tid, a); rt.subscribe_report(tid, b)
rt.memset(y, 64, 0, 64)
rt.launch_callback(lambda args: rt.memset(host, 64, 1, 32), [], 1, a)
rt.memcpy_async(x, 64, host, 64, 1, a)
rt.reduce_async(y, x, 64, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_INT8, a, 0)  # <-- here
rt.synchronize_device()
run = False; acl.util.stop_thread(tid)
