import numpy as np

for x in np.float32(2), np.float64(2), np.int8(2), np.array(2), 2.0:
    for name in "squeeze transpose sum max mean std var average median flip sort argsort cumsum size".split():
        row = []
        for extra in {}, {"axis": 0}, {"axis": -1}:
            for owner in np, x:
                if owner is x and (name == "size" or name == "sort" or not hasattr(np.float32(2), name) or type(x) is float):
                    continue
                try:
                    row.append(repr(getattr(np, name)(x, **extra) if owner is np else getattr(x, name)(**extra)))
                except (TypeError, ValueError) as e:
                    row.append(type(e).__name__)
        print(name, *row)
    print(repr(np.reshape(x, ())))
