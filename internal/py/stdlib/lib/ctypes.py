"""C's numbers, and access to host memory by address. Nothing here can call C."""

import struct

from _aclsh import unsupported


class _Kind(type):
    def __mul__(cls, length: int) -> type:
        unsupported("ctypes arrays")

    __rmul__ = __mul__

    def from_address(cls, address: int) -> None:
        unsupported("ctypes objects that share memory")

    from_buffer = from_address

    def from_buffer_copy(cls, source: bytes, offset: int = 0) -> _SimpleCData:
        data = bytes(source)
        if len(data) - offset < sizeof(cls):
            raise ValueError(f"Buffer size too small ({len(data)} instead of at least {sizeof(cls) + offset} bytes)")
        return cls(*struct.unpack_from(cls._type_, data, offset))


class _SimpleCData(metaclass=_Kind):
    _type_: str  # a code of the struct module
    __hash__ = None

    def __init__(self, value: float | None = 0) -> None:
        self.value = value

    @property
    def value(self) -> float | None:
        (value,) = struct.unpack(self._type_, self._data)
        return value or None if self._type_ == "P" else value

    @value.setter
    def value(self, value: float | None) -> None:
        if self._type_ in "fd" and not hasattr(value, "__float__"):
            raise TypeError(f"must be real number, not {type(value).__name__}")
        if self._type_ in "fd?":
            self._data = struct.pack(self._type_, value)
            return
        if self._type_ == "P" and not isinstance(value := value or 0, int):
            raise TypeError("cannot be converted to pointer")
        self._data = (range(value).stop % 256 ** sizeof(self)).to_bytes(sizeof(self), "little")

    def __bytes__(self) -> bytes:
        return self._data

    def __bool__(self) -> bool:
        return any(self._data)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value!r})"


c_bool, c_byte, c_ubyte, c_short, c_ushort, c_int, c_uint, c_long, c_ulong, c_float, c_double, c_void_p = [
    _Kind(f"c_{name}", (_SimpleCData,), {"_type_": code})
    for name, code in zip("bool byte ubyte short ushort int uint long ulong float double void_p".split(), "?bBhHiIlLfdP")]
c_int8, c_uint8, c_int16, c_uint16, c_int32, c_uint32 = c_byte, c_ubyte, c_short, c_ushort, c_int, c_uint
c_int64 = c_longlong = c_ssize_t = c_long
c_uint64 = c_ulonglong = c_size_t = c_ulong


def sizeof(obj_or_type: _SimpleCData | _Kind, /) -> int:
    if not hasattr(obj_or_type, "_type_"):
        raise TypeError("this type has no size")
    return struct.calcsize(obj_or_type._type_)


def _address(pointer: int | c_void_p) -> int:
    if not isinstance(pointer, (int, c_void_p)):
        unsupported(f"a {type(pointer).__name__} object as a ctypes address")
    return pointer if isinstance(pointer, int) else pointer.value or 0


def string_at(ptr: int | bytes | c_void_p, size: int = -1) -> bytes:
    import acl
    if size < 0:
        unsupported("ctypes.string_at without a size")
    return acl.util.ptr_to_bytes(acl.util.bytes_to_ptr(ptr) if isinstance(ptr, bytes) else _address(ptr), size)


def _store(dst: int | c_void_p, data: bytes) -> int:
    """Writes through an array, so that the checker sees the access."""
    import acl
    npy_ubyte = 2
    memoryview(acl.util.ptr_to_numpy(_address(dst), (len(data),), npy_ubyte))[:] = data
    return _address(dst)


def memmove(dst: int | c_void_p, src: int | bytes | c_void_p, count: int, /) -> int:
    return _store(dst, string_at(src, count))


def memset(dst: int | c_void_p, c: int, count: int, /) -> int:
    return _store(dst, bytes([c % 256]) * count)
