# expect: race
# One thread runs the callbacks of both streams, which does not order the streams.
# with: -D MODE=plain | -D MODE=sleep | -D MODE=synchronize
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
rt.memset_async(x, 64, 5, 64, a); rt.launch_callback(lambda args: None, [], 1, a)
if MODE == "sleep": time.sleep(0.01)
rt.launch_callback(lambda args: None, [], 1, b)
if MODE == "synchronize": rt.synchronize_stream(b)
rt.memcpy_async(y, 64, x, 64, 3, b)  # <-- here
rt.synchronize_device()
run = False; acl.util.stop_thread(tid)
