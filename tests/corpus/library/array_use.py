import copy
import io
import struct
from array import array

import numpy as np

from _lines import run

run(globals(), """
a = array("h", [1, -2, 3]); a.append(4); a.extend(range(2)); a.insert(0, 9); a[1] = 7; a, len(a), a[-1], a[::-2], a.itemsize, a.typecode, 7 in a
a.pop(), a.index(3), a.count(9), a.reverse(), a.remove(9), a.tolist(), a.tobytes(), bytes(a), bytearray(a)
b = a; b += a[:1]; b *= 2; del a[2:]; a[:1] = array("h", [5, 6]); a, a + a, 2 * a, a == array("d", a), a < array("b", [6]), copy.copy(a)
array("f", [0.1, 1e99]), array("B"), array("I", b"\\1\\0\\0\\0"), np.frombuffer(a, np.int16), struct.unpack("3h", a)
f = io.BytesIO(); a.tofile(f); a.frombytes(f.getvalue()); a, memoryview(a).tolist(), memoryview(a).format
a[9]
a.append(1.5)
a.frombytes(b"x")
a.extend(array("b"))
array("x")
""")
try:
    array("B", [256])
except OverflowError:
    print("out of range")
