# expect: race
# A callback on one stream does not order another.
# with: -D CALLBACK=0 | -D CALLBACK=1
import acl
rt = acl.rt
CALLBACK = globals().get("CALLBACK", 1)
rt.set_device(0); ctx, _ = rt.get_context()
a, _ = rt.create_stream(); b, _ = rt.create_stream()
x, _ = rt.malloc(64, 0); y, _ = rt.malloc(64, 0)
run = True
def serve(args):
    rt.set_context(ctx)
    while run: rt.process_report(100)
tid, _ = acl.util.start_thread(serve, []); rt.subscribe_report(tid, a)
rt.memset_async(x, 64, 5, 64, a)
if CALLBACK: rt.launch_callback(lambda args: None, [], 0, a)
rt.memset_async(y, 64, 0, 64, b); rt.synchronize_stream(b)
rt.memcpy_async(y, 64, x, 64, 3, b)  # <-- here: nothing orders this after the memset on a
rt.synchronize_device()
run = False; acl.util.stop_thread(tid); rt.unsubscribe_report(tid, a)
rt.free(x); rt.free(y); rt.destroy_stream(a); rt.destroy_stream(b); rt.reset_device(0)
