# expect: race
# The host reads what a callback writes, and has not waited for it.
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
rt.memset(host, 64, 0, 64)
rt.launch_callback(lambda args: rt.memset(host, 64, 1, 64), [], 1, a)
if MODE == "sleep": time.sleep(0.01)
acl.util.ptr_to_bytes(host, 64)  # <-- here
rt.synchronize_device()
run = False; acl.util.stop_thread(tid)
