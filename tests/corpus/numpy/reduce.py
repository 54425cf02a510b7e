from _show import show

show(r"""
a = np.array([[3, 1, 2], [9, 7, 8]], np.uint8); a.sum(), a.sum(0), a.sum(-1, keepdims=True), a.sum((0, 1)), a.prod(dtype="u1"), np.sum([]), np.sum(2)
a.max(), a.min(1), np.max(a, initial=20), a.argmax(), a.argmin(1), np.argmax(a, 0, keepdims=True), np.ptp(a), a.any(), (a > 1).all(1), (a > 2).sum()
a.mean(), a.mean(0), a.var(), a.std(1, ddof=1), a.astype("f2").mean(), a.astype("f4").std(), np.average(a, 1, [1, 2, 3]), np.count_nonzero(a > 2, 0)
a.cumsum(), a.cumsum(0), a.cumprod(1), np.prod((2, 3)), np.prod(()), np.add.reduce(a), np.maximum.reduce([a, a * 2]), np.minimum.accumulate(a[0]), a.trace()
np.max([])
np.argmax([])
a.sum((0, 0))
n = np.array([1, np.nan, 3]); n.max(), n.argmax(), n.argmin(), n.sum(), np.nanmax(n), np.nansum(n), np.nanmean(n), np.median(n), np.sort(n)
np.median(a), np.median(a, 1), np.percentile(a, 90), np.percentile(a, [25, 50], axis=1), np.quantile(a.astype("f4"), 0.3), np.percentile([1.5], 99)
np.sort(a), np.sort(a, None), np.argsort(a, 0), (-a.astype(int)).argsort(), np.argsort([1, 0, 1, 0], kind="stable"), a[1].argsort()[::-1][:2]
b = np.array([2.0, -1, -np.inf, 0]); b.sort(); b, np.searchsorted(b, [0, 5]), b.searchsorted(0, "right"), np.partition([3, 1, 2], 1)[1]
np.unique([3, 1, 3, 2, 1], True, True, True), np.isin([1, 2, 3], [3, 1]), np.bincount([0, 2, 2], minlength=4), np.bincount([0, 0], [0.5, 2])
np.nonzero(a > 2), np.argwhere(a > 7), np.flatnonzero(a == 2), np.unravel_index(a.argmax(), a.shape)
x = np.random.RandomState(0).rand(30000) * 3; [x[:k].astype(t).sum() for t in ("f2", "f4", "f8") for k in (7, 100, 1000, 30000)]
y = x.astype("f4").reshape(30, 10, 100); y.sum(), y.T.sum(), y.sum(0)[0, :2].tolist(), y.sum(2)[0, :2].tolist(), y.sum((0, 2))[:2].tolist(), y.sum((1, 2))[:2].tolist()
y[:, :, :50].sum(), y[:, ::2, ::3].sum(), y[::-1].sum(), x[::2].sum(), x.reshape(2, -1)[:, :10000].sum(), y.sum(dtype="f8"), x.sum(dtype="f4")
y.mean(), y.var(), x.std(), y.astype("f2").mean(), y.astype("f2").sum(0)[0, :3], y.cumsum()[-1], (x * 1e15).astype(int).mean(), y[0, 0].prod()
""")
