# expect: clean
# These are the ways in which a callback is in order with the rest.
# with: -D MODE=pipeline | -D MODE=told | -D MODE=gate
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
seen, go = [], threading.Event()
def look(args): seen.append(acl.util.ptr_to_bytes(host, 64)[0])
for i in range(40):
    if MODE == "pipeline":  # a blocking callback before and after the work
        rt.launch_callback(lambda args: rt.memset(host, 64, args[0], 64), [i], 1, a)
        rt.memcpy_async(x, 64, host, 64, 1, a); rt.memcpy_async(host, 64, x, 64, 2, a)
        rt.launch_callback(look, [], 1, a)
    elif MODE == "told":  # the callback says when it is done, so the host needs no synchronize
        rt.memset_async(host, 64, i, 64, a); rt.launch_callback(look, [], 0, a)
        while len(seen) <= i: time.sleep(0.001)
    else:  # the callback holds the stream until the host has filled the buffer
        rt.launch_callback(lambda args: go.wait(), [], 1, a)
        rt.memcpy_async(x, 64, host, 64, 1, a); rt.launch_callback(look, [], 1, a)
        rt.memset(host, 64, i, 64); go.set()
        rt.synchronize_stream(a); go.clear()
rt.synchronize_device()
run = False; acl.util.stop_thread(tid)
assert seen == list(range(40))
