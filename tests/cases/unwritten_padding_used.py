# expect: uninitialized
# The padding is not cropped, whichever way it came.
# with: -D MODE=bytes | -D MODE=copy | -D MODE=slice | -D MODE=tobytes
import acl, io, numpy as np
rt = acl.rt
W, H, PITCH = 100, 4, 128
img = np.ones((H, W), np.uint8)
dev, _ = rt.malloc(PITCH * H, 0); host, _ = rt.malloc_host(PITCH * H)
if globals().get("ROWS"):
    for y in range(H): rt.memcpy(dev + y * PITCH, W, img.ctypes.data + y * W, W, 1)
else:
    rt.memcpy2d(dev, PITCH, img.ctypes.data, W, W, H, 1)
rt.memcpy(host, PITCH * H, dev, PITCH * H, 2)
data = acl.util.ptr_to_bytes(host, PITCH * H)
view = acl.util.ptr_to_numpy(host, (H, PITCH), 2)
whole = {"bytes": lambda: np.frombuffer(data, np.uint8), "copy": view.copy, "slice": lambda: np.frombuffer(data[PITCH:], np.uint8),
         "tobytes": lambda: np.frombuffer(view.tobytes(), np.uint8)}[MODE]()
print(whole.sum())  # <-- here
