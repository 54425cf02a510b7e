# expect: signal-race
# Each wait is queued before its record, and the second finds the event still set.
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
e, _ = rt.create_event_with_flag(1)
for i in range(2):
    rt.stream_wait_event(b, e)  # <-- here
    rt.record_event(e, a)
rt.synchronize_device()
