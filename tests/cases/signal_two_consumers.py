# expect: signal-race
# Either stream may take the first record.
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
n, _ = rt.create_notify(0)
rt.record_notify(n, a)
rt.wait_and_reset_notify(n, b, 0)
rt.record_notify(n, b)
rt.wait_and_reset_notify(n, c, 0)  # <-- here
rt.synchronize_device()
