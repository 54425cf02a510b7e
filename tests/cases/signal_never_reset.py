# expect: signal-race
# In round two the event is still set from round one.
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); e, _ = rt.create_event_with_flag(1)
x, _ = rt.malloc(64, 0); y, _ = rt.malloc(64, 0)
for i in range(2):                        # reset_event is missing
    rt.memset_async(x, 64, i, 64, a); rt.record_event(e, a)
    rt.stream_wait_event(b, e); rt.memcpy_async(y, 64, x, 64, 3, b)  # <-- here
    rt.synchronize_stream(b)
rt.free(x); rt.free(y); rt.destroy_event(e); rt.destroy_stream(a); rt.destroy_stream(b)
