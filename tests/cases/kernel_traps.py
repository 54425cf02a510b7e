# expect: device-fault
# A kernel divides by zero.
import acl
dev, _ = acl.rt.malloc(16, 0); acl.rt.memset(dev, 16, 0, 16)
def invert(i, x): x[i] = 1 // x[i]
aclx.launch(invert, 4, [aclx.view(dev, ACL_INT32, 4)], 0)  # <-- here
acl.rt.synchronize_stream(0)
