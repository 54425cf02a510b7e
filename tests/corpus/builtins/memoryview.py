from _cases import run

run(r'''
v = memoryview(b"abcdef"); len(v), v[1], v[-1], bytes(v[1:3]), v[::-2].tobytes(), v.tolist(), v.hex(), list(v[4:]), v[9:].tobytes()
v = memoryview(b"ab"); v.readonly, v.format, v.itemsize, v.nbytes, v.ndim, v.shape, v.strides, v.obj, v.contiguous, v[::-1].contiguous
v = memoryview(b"ab"); v == b"ab", b"ab" == v, v != b"a", v == "ab", hash(v) == hash(b"ab"), 97 in v, str(v, "ascii"), int.from_bytes(v, "big")
b = bytearray(b"abcdef"); v = memoryview(b)[1:]; v[0] = 0; v[1:3] = b"XY"; v[::-4] = b"12"; b
b = bytearray(8); v = memoryview(b).cast("i"); v[1] = -2; v.tolist(), b, v.nbytes, v.cast("B").cast("H").tolist()
v = memoryview(bytearray(8)).cast("f"); v[0] = 1.5; v.tolist(), v.tobytes()
memoryview("a")
memoryview(b"a")[1]
memoryview(b"a")["a"]
v = memoryview(b"a"); v[0] = 1; v
v = memoryview(bytearray(1)); v[0] = 256; v
v = memoryview(bytearray(1)); v[0] = "a"; v
v = memoryview(bytearray(2)); v[:] = b"a"; v
v = memoryview(bytearray(1)).toreadonly(); v[0] = 1; v
memoryview(b"abc").cast("h")
memoryview(b"abcd").cast("h").cast("i")
hash(memoryview(bytearray(1)))
v = memoryview(b"a"); v.release(); v[0]
''')

with memoryview(b"abc") as view:
    print(view[1:].tobytes())
