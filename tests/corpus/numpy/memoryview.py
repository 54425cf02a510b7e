import io

import numpy as np

for a in np.arange(6, dtype=np.int16).reshape(2, 3), np.ones((1, 2), np.float16), np.array(7, np.uint8):
    view = memoryview(a)
    print(view.shape, view.strides, view.ndim, view.nbytes, view.format, len(view), view.f_contiguous)
    print(view.cast("B").tolist(), bytes(a.data), io.BytesIO().write(a.data))

grid = memoryview(bytes(range(6))).cast("B", (2, 3))
print(grid.tolist(), grid == grid, grid == bytes(range(6)), grid.cast("B") == bytes(range(6)))
for shape in (4, 2), (0, 6):
    try:
        memoryview(bytes(6)).cast("B", shape)
    except (TypeError, ValueError) as e:
        print(type(e).__name__, e)
print(repr(np.array(memoryview(b"abcd")[::-2])))
print(np.arange(4, dtype=np.uint8).reshape(2, 2).tobytes("f"))
