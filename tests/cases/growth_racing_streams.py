# expect: race
# The time that this takes must be in proportion to -D K.
import acl
K = globals().get("K", 1500)
dev, _ = acl.rt.malloc(256, 0)
streams = [acl.rt.create_stream()[0] for i in range(K)]
for s in streams * 10: acl.rt.memset_async(dev, 256, 0, 256, s)  # <-- here
acl.rt.synchronize_device()
