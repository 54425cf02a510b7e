"""aclsh's side of the rows on pictures. It writes the JPEG that opencv.py then decodes too."""

import os
import struct
import zlib
from typing import Any

import acl
from acl import media

import common
from common import Case

NV12, RGB = 1, 12
HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2


def upload(content: bytes) -> int:
    ptr, _ = media.dvpp_malloc(len(content))  # aclsh: ignore leak -- a worker serves one case
    acl.rt.memcpy(ptr, len(content), acl.util.bytes_to_ptr(content), len(content), HOST_TO_DEVICE)
    return ptr


def download(ptr: int, size: int) -> bytes:
    content = bytes(size)
    acl.rt.memcpy(acl.util.bytes_to_ptr(content), size, ptr, size, DEVICE_TO_HOST)
    return content


def picture(format: int, width: int, height: int, height_stride: int = 0) -> int:
    """Returns the descriptor of a picture of noise."""
    stride, rows = width * (3 if format == RGB else 1), height_stride or height
    size = stride * rows * (2 if format == RGB else 3) // 2
    desc = media.dvpp_create_pic_desc()  # aclsh: ignore leak
    fields = dict(data=upload(common.noise(size)), size=size, format=format, width=width, height=height)
    for name, value in (fields | dict(width_stride=stride, height_stride=rows)).items():
        getattr(media, "dvpp_set_pic_desc_" + name)(desc, value)
    return desc


def repeat(call: Any, *args: int) -> Any:
    def run(times: int) -> None:
        for _ in range(times):
            call(channel, *args, 0)
            acl.rt.synchronize_stream(0)

    return run


def resize(format: str, width: int, height: int) -> Case:
    source, out = (picture(RGB if format == "RGB" else NV12, *sides) for sides in [(1920, 1080), (width, height)])
    where = media.dvpp_get_pic_desc_data(out), media.dvpp_get_pic_desc_size(out)
    return repeat(media.dvpp_vpc_resize_async, source, out, bilinear), lambda: zlib.crc32(download(*where))


def decode(grain: int) -> Case:
    """The picture is noise enlarged grain times, which sets the size of the file."""
    large, room = picture(NV12, 1920, 1080), 4 << 20
    resize_once = repeat(media.dvpp_vpc_resize_async, picture(NV12, 1920 // grain, 1080 // grain), large, bilinear)
    resize_once(1)
    file, word = upload(bytes(room)), struct.pack("<I", room)
    repeat(media.dvpp_jpeg_encode_async, large, file, acl.util.bytes_to_ptr(word), quality)(1)
    (size,) = struct.unpack("<I", word)
    with open(os.path.join(os.path.dirname(__file__), "1080p.jpg"), "wb") as shared:
        shared.write(download(file, size))
    out = picture(NV12, 1920, 1080, 1088)
    luma = media.dvpp_get_pic_desc_data(out)
    return repeat(media.dvpp_jpeg_decode_async, file, size, out), lambda: round(sum(download(luma, 1920)) / 1920 / 4)


acl.init()
acl.rt.set_device(0)
channel, bilinear = media.dvpp_create_channel_desc(), media.dvpp_create_resize_config()
quality = media.dvpp_create_jpege_config()
media.dvpp_set_jpege_config_level(quality, 85)
media.dvpp_create_channel(channel)
common.serve({"resize": resize, "decode": decode})
media.dvpp_destroy_jpege_config(quality)
media.dvpp_destroy_resize_config(bilinear)
media.dvpp_destroy_channel(channel)
media.dvpp_destroy_channel_desc(channel)
acl.rt.reset_device(0)
acl.finalize()
