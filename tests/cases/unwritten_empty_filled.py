# expect: clean
# Every way to fill an array counts.
import acl, io, numpy as np
dev, _ = acl.rt.malloc(64, 0); acl.rt.memset(dev, 64, 0, 64)
a, b, c, d, e, f, g = (np.empty((4, 4), np.float32) for _ in range(7))
acl.rt.memcpy(a.ctypes.data, 64, dev, 64, 2)
b.fill(1)
for column in range(4): c[:, column] = column
np.add(b, c, out=d)
e[b > 0] = 2
io.BytesIO(bytes(64)).readinto(f)
g.flat[:] = 3
spare = np.empty(8).copy().tobytes()
print(sum(x.sum() for x in (a, b, c, d, e, f, g)), len(spare))
