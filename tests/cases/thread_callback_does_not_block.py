# expect: race
# The copy does not wait for the callback that fills its source.
# with: -D MODE=plain | -D MODE=sleep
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
rt.launch_callback(lambda args: rt.memset(host, 64, 1, 64), [], 0, a)  # <-- here
if MODE == "sleep": time.sleep(0.01)
rt.memcpy_async(x, 64, host, 64, 1, a)
rt.synchronize_device()
run = False; acl.util.stop_thread(tid)
