## only bytes and arrays have addresses
for bad in [bytearray(4), "text", [1], None, 4]:
    raises(ValueError, "must be bytes", util.bytes_to_ptr, bad)
for bad in [b"abcd", [1], None]:
    raises(ValueError, "must be a numpy array", util.numpy_to_ptr, bad)
    raises(ValueError, "must be a numpy array", util.numpy_contiguous_to_ptr, bad)

## a download changes the bytes object, and no other
data, twin = bytes(4), bytes(4)
ptr = util.bytes_to_ptr(data)
eq(util.bytes_to_ptr(data), ptr)
ok(rt.memcpy(ptr + 1, 2, device(2, 65), 2, D2H))
eq([data, twin, util.ptr_to_bytes(ptr, 4)], [b"\0AA\0", bytes(4), b"\0AA\0"])
empty = b""
eq(util.ptr_to_bytes(util.bytes_to_ptr(empty), 0), b"")

## ptr_to_bytes is checked
host = pinned()
eq(util.ptr_to_bytes(device(4, 1), 4), bytes(4))  ### invalid-pointer
eq(len(util.ptr_to_bytes(host, 65)), 65)  ### out-of-bounds
raises(ValueError, "ptr_to_bytes", lambda: util.ptr_to_bytes(host, 1 << 50))  ### out-of-bounds
raises(ValueError, "size is -1", util.ptr_to_bytes, host, -1)
raises(ValueError, "null", util.ptr_to_bytes, 0, 4)
ok(rt.free_host(host))
util.ptr_to_bytes(host, 4)  ### use-after-free

## temporaries
import numpy as np
a, n = np.arange(4, dtype=np.uint8), 4
ptr = util.bytes_to_ptr(a.tobytes())  ### dangling-host-pointer
eq(util.ptr_to_bytes(ptr, 4), b"\0\1\2\3")
util.ptr_to_bytes(util.bytes_to_ptr(b"a" * n), 4)  ### dangling-host-pointer
util.ptr_to_bytes(util.numpy_to_ptr(a + 1), 4)  ### dangling-host-pointer
util.ptr_to_bytes(a.astype(np.float32).ctypes.data, 4)  ### dangling-host-pointer
util.ptr_to_bytes(a.ctypes.data, 4)
a.copy().ctypes.data % 64
out = bytes(4)
rt.memcpy(util.bytes_to_ptr(out), 4, util.bytes_to_ptr(a.tobytes()), 4, H2H)  ### dangling-host-pointer

## a temporary under another name, or for one caller alone
import numpy as np
from acl.util import bytes_to_ptr as address
a = np.arange(4)
util.ptr_to_bytes(address(a.tobytes()), 4)  ### dangling-host-pointer

def packed(array):
    return util.numpy_to_ptr(np.ascontiguousarray(array))  ### dangling-host-pointer

util.ptr_to_bytes(packed(a), 4)
util.ptr_to_bytes(packed(a[::2]), 4)

## the address of a local is returned
import numpy as np
kept = []

def lost(array):
    data = array.tobytes()
    return util.bytes_to_ptr(data), len(data)  ### dangling-host-pointer

def lost_copy(array):
    array = np.ascontiguousarray(array)
    return array.ctypes.data  ### dangling-host-pointer

def returned(array):
    data = array.tobytes()
    return util.bytes_to_ptr(data), data

def stored(array, into):
    data = array.tobytes()
    into.append(data)
    return util.bytes_to_ptr(data)

def passed(data):
    return util.bytes_to_ptr(data)

def same(array):
    flat = array.reshape(-1)
    return util.numpy_to_ptr(flat)

def caller():
    a, mine = np.arange(4), []
    ptr, data = returned(a)
    for ptr in ptr, lost(a)[0], lost_copy(a[::2]), stored(a, kept), stored(a, mine), passed(b"literal"), same(a):
        util.ptr_to_bytes(ptr, 4)
    for b in [np.arange(2)]:
        util.ptr_to_bytes(same(b), 4)
    [util.ptr_to_bytes(same(b), 4) for b in [np.arange(2)]]

caller()

## a whole copy of bytes is the same object
data = bytes(4)
eq(util.bytes_to_ptr(bytes(data)), util.bytes_to_ptr(data))
eq(util.bytes_to_ptr(data[:]), util.bytes_to_ptr(data))

## what something keeps alive is no temporary
import numpy as np

class Holder:
    shared = bytes(4)

    def __init__(self):
        self.items = {"key": [bytes(4)]}

    def get(self):
        return self.items["key"][0]

    @classmethod
    def get_shared(cls):
        return cls.shared

def address(data):
    return util.ptr_to_bytes(util.bytes_to_ptr(data), 4)

def enclosing():
    data = bytes(4)
    return lambda: data

holder, a, getter = Holder(), np.zeros((2, 4)), enclosing()
address(bytes(4))
for ptr in [
    util.bytes_to_ptr(b"literal"),
    util.bytes_to_ptr(b"folded" * 4),
    util.bytes_to_ptr(holder.get()),
    util.bytes_to_ptr(Holder.get_shared()),
    util.bytes_to_ptr(getter()),
    util.bytes_to_ptr(kept := bytes(4)),
    util.numpy_to_ptr(a[1]),
    util.numpy_to_ptr(a.reshape(-1)),
    util.numpy_to_ptr(np.ascontiguousarray(a)),
    util.numpy_to_ptr(np.frombuffer(kept, np.uint8)),
    util.numpy_to_ptr(util.ptr_to_numpy(pinned(), (4,), NPY_UBYTE)),
]:
    util.ptr_to_bytes(ptr, 4)

## an object that dies later, in any way
import gc
import numpy as np

class Frame:
    pass

frame, queue, data, ring = Frame(), [np.zeros(4)], bytes(4), [bytes(4)]
frame.pixels, view = bytes(4), memoryview(data)
ring.append(ring)
in_attribute = util.bytes_to_ptr(frame.pixels)  ### dangling-host-pointer
in_list = util.numpy_to_ptr(queue[0])  ### dangling-host-pointer
in_cycle = util.bytes_to_ptr(ring[0])  ### dangling-host-pointer
in_view = util.bytes_to_ptr(data)
frame.pixels = data = ring = None
queue.pop()
gc.collect()
for ptr in in_attribute, in_list, in_cycle, in_view:
    util.ptr_to_bytes(ptr, 4)

## dropped objects are let go, and kept ones are not | --max-memory 128MiB
kept = b"k" * 4
ptr = util.bytes_to_ptr(kept)
first = util.bytes_to_ptr(bytes(1 << 20))
for _ in range(200):
    frame = bytes(1 << 20)
    util.bytes_to_ptr(frame)
eq(util.ptr_to_bytes(ptr, 4), kept)
util.ptr_to_bytes(first, 4)  ### use-after-free

## arrays share their bytes
import numpy as np
a = np.arange(8, dtype=np.int32)
tail = a[2:]
eq(util.numpy_to_ptr(tail), util.numpy_to_ptr(a) + 8)
ok(rt.memcpy(util.numpy_to_ptr(tail), 4, device(), 4, D2H))
eq(a.tolist(), [0, 1, 0, 3, 4, 5, 6, 7])
evens = a[::2]
util.numpy_to_ptr(evens)  ### non-contiguous
ptr, packed = util.numpy_contiguous_to_ptr(evens)
eq([aclx.read(ptr, INT32, 4), packed.tolist()], [[0, 0, 4, 6]] * 2)
assert util.numpy_contiguous_to_ptr(a)[1] is a

## ptr_to_numpy is a live, checked view
import numpy as np
host = pinned()
view = util.ptr_to_numpy(host + 8, (2, 2), NPY_FLOAT32)
eq([view.shape, view.dtype], [(2, 2), np.dtype("float32")])
view[1, 0] = 2.5
eq(aclx.read(host + 8, FP32, 4), [0.0, 0.0, 2.5, 0.0])
ok(rt.memset_async(host + 8, 4, 0, 4, 0))
view[1, 0] = 3
view[0, 0]  ### race
ok(rt.synchronize_stream(0))
ok(rt.free_host(host))
view[1, 0]  ### use-after-free

## bad calls of ptr_to_numpy
host = pinned()
raises(TypeError, "shape must be a tuple", util.ptr_to_numpy, host, [4], NPY_UBYTE)
raises(ValueError, "negative", util.ptr_to_numpy, host, (-1,), NPY_UBYTE)
raises(ValueError, "type number", util.ptr_to_numpy, host, (4,), ACL_BF16)
eq(util.ptr_to_numpy(host, (0,), NPY_UBYTE).tolist(), [])
util.ptr_to_numpy(host, (17,), NPY_INT)  ### out-of-bounds
util.ptr_to_numpy(device(), (4,), NPY_UBYTE)  ### invalid-pointer
util.ptr_to_numpy(ok(rt.malloc_host(4)), (4,), NPY_UBYTE).sum()  ### uninitialized leak
