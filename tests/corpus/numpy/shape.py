from _show import show

show(r"""
a = np.arange(6).reshape(2, 3); a.shape, a.ndim, a.size, a.itemsize, a.nbytes, a.strides, a.T.strides, np.shape([[1]]), np.size(a, 1)
a.reshape(3, -1), a.reshape([6]), np.reshape(a, (3, 2), order="F"), a.T.reshape(-1), a.T.ravel("K"), a.flatten("F"), a.T.flatten()
a.reshape(4)
a.reshape(4, -1)
a.reshape(-1, 4)
a.reshape(-1, -1)
b = np.arange(24, dtype="u1").reshape(2, 3, 4); b[:, :, ::2].reshape(6, 2).strides, b[:, :2].reshape(2, 8).strides, b[:, :2].reshape(4, 4).strides
t = b.transpose(2, 0, 1); [x.strides for x in (t, t.astype("f4"), t.copy(), np.copy(t), np.array(t), t + 1, t / t, t + t.copy(), np.zeros_like(t))]
[x.strides for x in (np.ascontiguousarray(t), t.astype("f4", order="C"), np.concatenate([t, t]), np.stack([t, t]), t.sum(0), np.where(t, t, 0))]
print(t.flags)
a.flags.c_contiguous, a.T.flags["F_CONTIGUOUS"], a[:, 1:].flags["C"], a[:1].flags.f_contiguous, a.copy().flags.owndata
b.swapaxes(0, 2).shape, np.moveaxis(b, 0, -1).shape, np.moveaxis(b, [0, 1], [2, 0]).shape, np.transpose(b, (1, 0, 2)).shape, b.transpose().shape
b.transpose(0, 1)
b.sum(3)
np.expand_dims(a, 0).shape, np.expand_dims(a, (0, -1)).shape, a[None, :, None].squeeze().shape, np.squeeze(a[None], 0).shape, np.atleast_3d([1, 2]).shape
a.squeeze(0)
np.broadcast_to([1, 2], (2, 2)), np.broadcast_to(1, 3).strides, np.broadcast_shapes((2, 1), 3), np.broadcast_arrays([1], [2, 3])
np.flip(a), np.flip(a, 1), np.flipud(a), np.rot90(a), np.rot90(a, -1), np.roll(a, 1), np.roll(a, -4, 1), np.roll(a, (1, 1), (0, 1))
np.tile([1, 2], 2), np.tile(a, (2, 1, 2)), np.repeat(a, 2), a.repeat([2, 0, 1], axis=1), np.repeat(7, 2), np.resize(a, (2, 4))
np.concatenate([a, a]), np.concatenate((a, a * 0.5), 1), np.concatenate([a, [9]], None), np.concatenate(a)
np.concatenate([a, a.T])
np.concatenate([a, a[0]])
np.concatenate([])
np.stack([a, a], -1).shape, np.vstack([a, [7, 8, 9]]), np.hstack([a, a]), np.hstack([1, [2]]), np.dstack([a, a]).shape, np.column_stack([[1, 2], [3, 4]])
np.stack([a, a.T])
np.append(a, 1.5), np.append(a, a, 0), np.delete(a, 1, 1), np.delete(a, [0, -1]), np.insert(a, 1, 9), np.insert(a, 1, [8, 9], axis=1)
np.split(np.arange(4), 2), np.array_split(np.arange(5), 3), np.split(np.arange(5), [1, -1]), np.hsplit(a, 3)
np.split(np.arange(5), 2)
np.pad(a, 1), np.pad(a, ((0, 1), (2, 0)), constant_values=7), [np.pad(a[1], (4, 2), mode) for mode in ("edge", "wrap", "reflect", "symmetric")]
""")
