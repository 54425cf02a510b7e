"""A kernel's fault comes with the wait for that kernel, and no sooner."""
rt, N = acl.rt, 600


def shifted(i, out, by):
    out[i + by] = i  # finds: out-of-bounds


def divided(i, out):
    out[i] = 1000 // (i - 77)


a, b = rt.create_stream()[0], rt.create_stream()[0]
before, _ = rt.create_event()
x, y = rt.malloc(4 * N, 0)[0], rt.malloc(4 * N, 0)[0]
rt.memset(x, 4 * N, 0, 4 * N)
rt.memset(y, 4 * N, 0, 4 * N)

rt.record_event(before, b)
aclx.launch(divided, N, (aclx.view(y, ACL_INT32, N),), b)  # finds: device-fault
aclx.launch(shifted, N, (aclx.view(x, ACL_INT32, N), 10), a)
print(rt.synchronize_stream(a), rt.synchronize_stream(a), rt.synchronize_event(before), len(aclx.findings()))
print(rt.synchronize_stream(b), aclx.read(x, ACL_INT32, N)[::50], aclx.read(y, ACL_INT32, N)[74:80])

aclx.launch(shifted, N, (aclx.view(x, ACL_INT32, N), 0), a)
print(rt.synchronize_stream(a), aclx.read(x, ACL_INT32, N)[::50])

aclx.launch(divided, N, (aclx.view(y, ACL_INT32, N),), b)
print(rt.destroy_stream(b), rt.destroy_stream(a), rt.destroy_event(before), rt.free(x), rt.free(y))
