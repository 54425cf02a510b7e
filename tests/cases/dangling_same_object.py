# expect: clean
# CPython gives the bytes itself when nothing changes, and a slice keeps its parts alive.
import acl, copy
data = bytes(range(65, 73))
class Frame:
    def __bytes__(self): return data
for route in ("bytes(data)", "data[:]", "data[0:99]", "data + b''", "b'' + data", "data * 1", "b''.join([data])", "bytes(Frame())",
              "data.ljust(8)", "data.rjust(1)", "data.center(8)", "data.zfill(8)", "data.strip()", "data.rstrip(b'x')",
              "data.removeprefix(b'x')", "data.removesuffix(b'x')", "data.replace(b'x', b'y')", "data.translate(None)",
              "data.partition(b'x')[0]", "data.rpartition(b'x')[2]", "(data * 2).partition(data)[1]", "data.split()[0]",
              "data.rsplit(b'x')[0]", "data.splitlines()[0]", "copy.copy(data)", "copy.deepcopy(data)"):
    assert eval(route) is data, route
    ptr = acl.util.bytes_to_ptr(eval(route))
    assert acl.util.ptr_to_bytes(ptr, 8) == data
mutable = bytearray(data)
assert all(made is not mutable for made in (mutable.strip(), mutable.ljust(1), mutable * 1, mutable + b"", mutable.split()[0]))
held = slice(data * 2, None)
ptr = acl.util.bytes_to_ptr(held.start)
assert acl.util.ptr_to_bytes(ptr, 8) == data
