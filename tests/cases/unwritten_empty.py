# expect: uninitialized
# Nothing fills the second half of the array.
# with: -D MODE=copy | -D MODE=like | -D MODE=store
import acl, numpy as np
rt = acl.rt
dev, _ = rt.malloc(64, 0); rt.memset(dev, 64, 0, 64)
out = np.empty(16, np.float32) if MODE != "like" else np.empty_like(np.ones(16, np.float32))
if MODE == "store": out[:8] = 1
else: rt.memcpy(out.ctypes.data, 64, dev, 32, 2)
print(out[:8].sum())
print(out.sum())  # <-- here
