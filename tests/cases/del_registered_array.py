# expect: free-in-flight
# The array dies at the return, under a copy that is still queued.
# with: --product h200
import acl, numpy as np
rt = acl.rt
rt.set_device(0)
dev, _ = rt.malloc(4096, 0)
def upload():
    frame = np.ones(4096, np.uint8)
    rt.host_register(frame.ctypes.data, 4096, 0)
    rt.memcpy_async(dev, 4096, frame.ctypes.data, 4096, 1, 0)
upload()  # <-- here
rt.synchronize_stream(0)
