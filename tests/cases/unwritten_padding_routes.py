# expect: clean
# Padding is copied by every route, and cropped before anything is used.
# with: -D ROWS=0 | -D ROWS=1
import acl, array, io, struct, numpy as np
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
def cropped(whole):
    assert sum(sum(whole[y * PITCH:y * PITCH + W]) for y in range(H)) == W * H
for whole in (data, bytearray(data), data[:200] + data[200:], b"".join([data[:9], data[9:]]), bytes(memoryview(data)),
              view.tobytes(), view.ravel().tolist(), aclx.read(dev, ACL_UINT8, PITCH * H)):
    cropped(whole)
again = np.empty((H, PITCH), np.uint8)
rt.memcpy(again.ctypes.data, again.nbytes, acl.util.bytes_to_ptr(data), len(data), 0)
for whole in (view.copy(), np.array(view), view.astype(np.float32), view.T.copy().T, np.concatenate([view[:2], view[2:]]),
              view[[0, 1, 2, 3]], np.frombuffer(data, np.uint8).copy().reshape(H, PITCH), again):
    assert whole[:, :W].sum() == W * H
cropped(list(data)); cropped(tuple(bytearray(data))); cropped(memoryview(data).tolist())
cropped(struct.unpack(f"{len(data)}B", data))
cropped(array.array("B", data)); cropped(data * 2); cropped(struct.unpack(f"{len(data)}s", data)[0])
assert sum(struct.unpack(f"{W}B{PITCH - W}x" * H, data)) == W * H == np.where(np.arange(PITCH) < W, view, 0).sum()
io.BytesIO().write(data); np.save(io.BytesIO(), view)
n = len(data)
for whole in (data.ljust(n + 8), data.rjust(n + 8)[8:], data.center(n + 8)[4:], data.zfill(n + 8)[8:], bytearray(data).ljust(n),
              (b"id:" + data).partition(b":")[2], (data + b":id").rpartition(b":")[0], (b"id:" + data).split(b":", 1)[1],
              (b"id" + data).removeprefix(b"id"), (data + b"id").removesuffix(b"id"), (b" " + data).lstrip(),
              struct.pack(f"{n}s", data), b"".join([memoryview(data), b""]), data.join([b"", b""]), b"%b" % data,
              view.byteswap().tobytes(), view.view(np.uint16).byteswap().byteswap(True).tobytes()):
    cropped(whole)
turned = bytearray(data); turned *= 2; cropped(turned)
turned = bytearray(data); turned.reverse(); cropped(turned[::-1])
items = array.array("B", bytes(n)); rt.memcpy(np.frombuffer(items, np.uint8).ctypes.data, n, dev, n, 2)
cropped(items.tobytes()); cropped(items[:]); cropped(items + items)
