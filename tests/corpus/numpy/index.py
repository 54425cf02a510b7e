from _show import show

show(r"""
a = np.arange(24).reshape(2, 3, 4); a[1], a[1, 2], a[1, 2, 3], a[-1, ::-1, 1:3], a[..., 0], a[0, None, 0], a[0, 0, 0, ...], a[5:].shape
a[2]
a[0, -4]
a[0, 0, 0, 0]
a[..., ...]
a[1.0]
a[::0]
a[np.array([0.0])]
a[[1, 0], 0], a[[0, 1], [1, 2], [2, 3]], a[:, [0, 2], [1, 3]], a[[0, 1], :, [1, 3]], a[0, :, [1, 3]], a[[]].shape, a[np.int8(1), np.array(0)]
a[[[0], [1]], [0, 2]].shape, a[..., [2, 1, 0]].strides, a[True].shape, a[range(2), 0, 0]
a.T[[0, 1]].strides, a.T[:, [True, False, True]].strides, a.T[[3, 0], 1:]
a[[0, 1], [0, 1, 2]]
a[[2]]
a[a % 5 == 0], a[[True, False], 1], a[a[:, :, 0] > 10], a[:, [False, True, True], 0]
a[np.ones(3, bool)]
b = a.copy(); b[0] = 0; b[1, :, ::2] = [[-1, -2]]; b[1, 0, 1] = 7.9; b
b = np.arange(6); b[[0, 0, 5]] = [7, 8, 9]; b[b > 7] = -1; b[1:3] += 10; b[[1, 1]] += 1; b
b = np.arange(6); b[1:] = b[:-1]; c = np.arange(6); c[::-1] = c; b, c
b = np.zeros((2, 3, 2), int); b[[0, 1], :, [1, 0]] = [[1, 2, 3], [4, 5, 6]]; b[:, [0], 0] = [[8], [9]]; b
b = np.zeros(4, "u1"); b[:3] = [1, 2]; b
b[0] = 256; b
b[0] = [1, 2]; b
b[b == 0] = [1, 2]; b
b[[0, 1]] = [1, 2, 3]; b
b[:] = np.array([256.0, 257, 3, 4]); b
b = np.arange(6); v = b.reshape(2, 3).T; v[0, 1] = 99; b, v.base is b, b.base, np.shares_memory(b[::2], b[1::2]), np.shares_memory(b, v)
b.shape = (3, 2); b.flags.writeable = False; b.shape, b.flags["WRITEABLE"], b[0].flags.writeable
b[0] = 1; b
b += 1; b
a.flat[5], a.T.flat[1:4], list(a[0, 0].flat), a.item(5), a.item(1, 2, 3), len(a), [row.shape for row in a], list(a[0, 0]), 7 in a, 99 in a
b = np.zeros((2, 2), int); b.flat[[0, 3]] = 5; b.put([1], 6); b.T.flat[1] += 1; b, list(reversed(b[0])), list(np.ndenumerate(b))
np.take(a, [0, 5]), a.take([2], axis=1), a.take(3), np.take_along_axis(a[0], np.array([[0], [1], [2]]), 1), list(np.ndindex(2, 1))
bool(a)
int(a)
hash(a)
len(np.array(1))
bool(np.array([0])), float(np.array(2)), [1, 2][np.array(1)], np.array(3)[()]
""")
