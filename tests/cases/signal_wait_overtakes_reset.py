# expect: signal-race
# The second wait may come before the reset, and see the first record.
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
e, _ = rt.create_event_with_flag(1)
rt.record_event(e, a); rt.stream_wait_event(b, e); rt.synchronize_device()
rt.reset_event(e, a); rt.record_event(e, a)
rt.stream_wait_event(b, e)  # <-- here
rt.synchronize_device()
