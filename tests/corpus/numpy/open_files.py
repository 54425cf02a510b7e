import io
import os
import struct
import tempfile

import numpy as np

a, i = np.arange(6, dtype=np.float16).reshape(2, 3), np.arange(200, 204, dtype=np.int32)
with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "data")
    with open(path, "wb") as f:
        np.save(f, a.T)
        f.write(b"head")
        i.tofile(f)
    with open(path, "rb") as f:
        print(np.load(f), f.read(4), np.fromfile(f, np.int32, 1), np.fromfile(f, np.int32, offset=4), f.tell())
    with open(path, "w") as f:
        i.tofile(f)
    with open(path) as f:
        print(np.fromfile(f, np.int32))

print(bytes(np.array(3)), bytes(np.array([3], np.uint8)), bytes(np.array(3, np.float16)), bytes(np.int32(2)))
print(bytes(np.float16(6)), bytearray(np.float64(1)), struct.unpack("i", np.int32(7)), np.frombuffer(np.float32(1), np.uint32))
f = io.BytesIO()
print(f.write(np.int16(258)), f.getvalue(), np.int64(97) in b"a", b"a" == np.uint8(97))
