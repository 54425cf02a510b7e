# expect: uninitialized
# An array that nothing filled goes to the device, where a reduce uses it.
import acl, numpy as np
rt = acl.rt
dev, _ = rt.malloc(64, 0); total, _ = rt.malloc(64, 0); rt.memset(total, 64, 0, 64)
data = np.empty(16, np.float32)
rt.memcpy(dev, 64, data.ctypes.data, 64, 1)
rt.reduce_async(total, dev, 64, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_FLOAT, 0, 0)  # <-- here
rt.synchronize_stream(0)
