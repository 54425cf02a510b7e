# expect: signal-race
# The side stream may record twice before the first reset, and the second wait then hangs.
import acl

SYNC = 1
N = 256
STEPS = 3

acl.init()
acl.rt.set_device(0)
compute, ret = acl.rt.create_stream()
update, ret = acl.rt.create_stream()
ready, ret = acl.rt.create_event_with_flag(SYNC)
state, ret = acl.rt.malloc(N, 0)

for step in range(STEPS):
    acl.rt.stream_wait_event(compute, ready)
    acl.rt.reset_event(ready, compute)
    acl.rt.memset_async(state, N, step, N, compute)
    acl.rt.record_event(ready, update)  # <-- here

acl.rt.synchronize_device()
print(STEPS, "steps")
acl.rt.free(state)
acl.rt.destroy_event(ready)
acl.rt.destroy_stream(update)
acl.rt.destroy_stream(compute)
acl.rt.reset_device(0)
acl.finalize()
