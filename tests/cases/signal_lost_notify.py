# expect: signal-race
# Two records can come before one wait, and then count as one.
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); n, _ = rt.create_notify(0)
for i in range(3):
    rt.record_notify(n, a)  # <-- here
    rt.wait_and_reset_notify(n, b, 0)
rt.synchronize_device(); rt.destroy_notify(n); rt.destroy_stream(a); rt.destroy_stream(b)
