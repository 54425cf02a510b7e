"""Callbacks, notifies and polls keep ACL's order, which CUDA does not have."""
import threading

rt, running = acl.rt, True
context, _ = rt.get_context()
a, b = rt.create_stream()[0], rt.create_stream()[0]
notify, _ = rt.create_notify(0)
device, _ = rt.malloc(64, 0)
host, _ = rt.malloc_host(64)


def serve():
    rt.set_context(context)
    while running:
        rt.process_report(10)


def triple(args):
    values = aclx.read(host, ACL_INT32, 16)
    print("callback", args, values[:2])
    aclx.write(host, ACL_INT32, [3 * v for v in values])


server = threading.Thread(target=serve)
server.start()
rt.subscribe_report(server.ident, a)
aclx.write(device, ACL_INT32, range(16))

rt.wait_and_reset_notify(notify, b, 0)  # before its record
rt.reduce_async(device, device, 64, 10, ACL_INT32, b, 0)
for turn in range(3):
    rt.memcpy_async(host, 64, device, 64, 2, a)
    rt.launch_callback(triple, [turn], ACL_CALLBACK_BLOCK, a)
    rt.memcpy_async(device, 64, host, 64, 1, a)
rt.record_notify(notify, a)
while rt.stream_query(b)[0] != ACL_STREAM_STATUS_COMPLETE:
    pass
print(aclx.read(device, ACL_INT32, 16))

running = False
server.join()
rt.unsubscribe_report(server.ident, a)
print(rt.destroy_notify(notify), rt.destroy_stream(a), rt.destroy_stream(b), rt.free(device), rt.free_host(host))
