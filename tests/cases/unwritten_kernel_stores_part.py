# expect: uninitialized
# A kernel initialises only what it stores to.
# with: -D MODE=first | -D MODE=even
import acl
n = 4096
dev, _ = acl.rt.malloc(4 * n, 0)
def first(i, out): out[i] = 1
def even(i, out): out[2 * i] = 1
aclx.launch(first if MODE == "first" else even, n // 2, [aclx.view(dev, ACL_FLOAT, n)], 0)
acl.rt.synchronize_stream(0)
aclx.read(dev, ACL_FLOAT, 1)
aclx.read(dev, ACL_FLOAT, n)  # <-- here
