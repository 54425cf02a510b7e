# expect: non-contiguous
# Without its pitch, a crop is not the bytes at its address.
import acl, numpy as np
img = np.ones((16, 128), np.uint8); roi = img[:, 32:96]
dev, _ = acl.rt.malloc(1024, 0)
ptr = roi.ctypes.data
acl.rt.memcpy(dev, 1024, ptr, roi.nbytes, 1)  # <-- here
acl.rt.free(dev)
