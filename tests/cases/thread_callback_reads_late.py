# expect: race
# The main thread overwrites what a queued callback reads.
import acl
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context()
host, _ = rt.malloc_host(64)
run, seen = True, []
def serve(args):
    rt.set_context(ctx)
    while run: rt.process_report(100)
tid, _ = acl.util.start_thread(serve, []); rt.subscribe_report(tid, 0)
for i in range(3):
    rt.memset(host, 64, i, 64)  # <-- here
    rt.launch_callback(lambda a: seen.append(acl.util.ptr_to_bytes(host, 1)[0]), [], 1, 0)
rt.synchronize_stream(0); print(seen)
run = False; acl.util.stop_thread(tid); rt.unsubscribe_report(tid, 0)
rt.free_host(host); rt.reset_device(0)
