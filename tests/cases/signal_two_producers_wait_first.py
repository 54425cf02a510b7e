# expect: signal-race
# The one wait is queued first, and either record may let it through.
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
n, _ = rt.create_notify(0)
rt.wait_and_reset_notify(n, c, 0)  # <-- here
rt.record_notify(n, a)
rt.record_notify(n, b)
rt.synchronize_device()
