# expect: signal-race
# The producer may reset the event before the consumer has seen it.
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
e, _ = rt.create_event_with_flag(1)
rt.record_event(e, a)
rt.stream_wait_event(b, e)
rt.reset_event(e, a)  # <-- here
rt.synchronize_device()
