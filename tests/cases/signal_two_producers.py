# expect: signal-race
# Either record may let the wait through.
# with: -D MODE=first | -D MODE=after
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
n, _ = rt.create_notify(0)
if MODE == "after": rt.wait_and_reset_notify(n, c, 0); rt.record_notify(n, a); rt.synchronize_stream(c)
rt.record_notify(n, a)
rt.record_notify(n, b)
rt.wait_and_reset_notify(n, c, 0)  # <-- here
rt.synchronize_device()
