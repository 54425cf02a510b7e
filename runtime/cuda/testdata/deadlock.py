"""A wait that can never end stays in the runtime, so it cannot hang a GPU."""
notify, _ = acl.rt.create_notify(0)
acl.rt.wait_and_reset_notify(notify, 0, 0)
print(acl.rt.synchronize_stream_with_timeout(0, 5))
acl.rt.synchronize_stream(0)  # finds: deadlock
