"""What the cases on pictures start with. Leaks of what these helpers make are not under test."""
import struct
import zlib

import aclx
from acl import media, rt, util
from checks import D2H, H2D, UINT8, ok

GREY, NV12, NV21, YUYV, RGB, BGR, RGBA, OWN = 0, 1, 2, 7, 12, 13, 16, 10000
FIELDS = "data size format width height width_stride height_stride".split()


def start():
    """Returns a new channel and a new stream."""
    channel = media.dvpp_create_channel_desc()  # aclsh: ignore leak
    ok(media.dvpp_create_channel(channel))  # aclsh: ignore leak
    return channel, ok(rt.create_stream())  # aclsh: ignore leak


def buffer(content):
    """Returns memory for media work: so many unwritten bytes, or these bytes."""
    size = content if isinstance(content, int) else len(content)
    ptr = ok(media.dvpp_malloc(size))  # aclsh: ignore leak
    if not isinstance(content, int):
        ok(rt.memcpy(ptr, size, util.bytes_to_ptr(content), size, H2D))
    return ptr


def describe(desc=None, **fields):
    desc = desc or media.dvpp_create_pic_desc()  # aclsh: ignore leak
    for name, value in fields.items():
        ok(getattr(media, "dvpp_set_pic_desc_" + name)(desc, value))
    return desc


def get(desc, *names):
    return [getattr(media, "dvpp_get_pic_desc_" + name)(desc) for name in names]


def picture(width, height, content=None, format=NV12, desc=None, **fields):
    """Returns a descriptor. The content is its bytes, one value for them all, or None for unwritten."""
    stride = fields.get("width_stride", width * {YUYV: 2, RGB: 3, BGR: 3, RGBA: 4}.get(format, 1))
    size = stride * fields.get("height_stride", height) * (3 if format in (NV12, NV21) else 2) // 2
    content = size if content is None else bytes([content]) * size if isinstance(content, int) else content
    return describe(desc, **dict(zip(FIELDS, [buffer(content), size, format, width, height, stride, height])) | fields)


def pixels(desc):
    data, size = get(desc, "data", "size")
    return aclx.read(data, UINT8, size)


def config(kind, **fields):
    handle = getattr(media, f"dvpp_create_{kind}_config")()  # aclsh: ignore leak
    for name, value in fields.items():
        ok(getattr(media, f"dvpp_set_{kind}_config_{name}")(handle, value))
    return handle


def roi(*ends):
    return media.dvpp_create_roi_config(*ends)  # aclsh: ignore leak


def batch(size):
    """Returns a batch and its descriptors."""
    handle = media.dvpp_create_batch_pic_desc(size)  # aclsh: ignore leak
    return handle, [media.dvpp_get_pic_desc(handle, i) for i in range(size)]


def jpeg(width, height, value=100):
    """Returns a JPEG in which every sample has that value."""
    channel, stream = start()
    source = picture(width, height, value, width_stride=-width % 16 + width, height_stride=-height % 16 + height)
    room = 1 << 16
    out, word = buffer(room), struct.pack("<I", room)
    ok(media.dvpp_jpeg_encode_async(channel, source, out, util.bytes_to_ptr(word), config("jpege"), stream))
    ok(rt.synchronize_stream(stream))
    file = bytes(struct.unpack("<I", word)[0])
    ok(rt.memcpy(util.bytes_to_ptr(file), len(file), out, len(file), D2H))
    return file


def patched(file, at, new):
    """Returns a JPEG with other bytes in its frame header."""
    at += file.index(b"\xff\xc0")
    return file[:at] + new + file[at + len(new):]


def png(width, height, pixel, kind=None):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = (b"\0" + pixel * min(width, 40)) * min(height, 40)
    stored = b"\x78\x01\x01" + struct.pack("<HH", len(rows), len(rows) ^ 0xFFFF) + rows + struct.pack(">I", zlib.adler32(rows))
    header = struct.pack(">IIBBBBB", width, height, 8, kind or {3: 2, 4: 6}[len(pixel)], 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + stored) + chunk(b"IEND")
