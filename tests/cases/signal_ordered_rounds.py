# expect: clean
# Each round follows the one before, so every wait has one record to see.
# with: -D MODE=handshake | -D MODE=host | -D MODE=once | -D MODE=finished
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
e, _ = rt.create_event_with_flag(1)
full, _ = rt.create_notify(0); empty, _ = rt.create_notify(0)
for i in range(4):
    if MODE == "handshake":
        rt.record_notify(full, a); rt.wait_and_reset_notify(full, b, 0)
        rt.record_notify(empty, b); rt.wait_and_reset_notify(empty, a, 0)
    elif MODE == "host":
        rt.record_event(e, a); rt.stream_wait_event(b, e); rt.reset_event(e, b); rt.synchronize_stream(b)
    elif MODE == "once":
        if i == 0: rt.record_event(e, a)
        rt.stream_wait_event(b, e); rt.stream_wait_event(c, e)
    else:
        rt.record_event(e, a); rt.synchronize_event(e); rt.stream_wait_event(b, e); rt.synchronize_stream(b)
rt.synchronize_device()
