# Media tasks run through the host. A paste must leave the rest of its canvas as it was.
import struct
import zlib

from acl import media


def picture(width, height, content):
    desc, size = media.dvpp_create_pic_desc(), width * height * 3 // 2  # aclsh: ignore leak
    data, _ = media.dvpp_malloc(size)  # aclsh: ignore leak
    aclx.write(data, ACL_UINT8, [content(i) % 256 for i in range(size)])
    fields = dict(data=data, size=size, format=1, width=width, height=height, width_stride=width, height_stride=height)
    for name, value in fields.items():
        getattr(media, "dvpp_set_pic_desc_" + name)(desc, value)
    return desc, data, size


channel = media.dvpp_create_channel_desc()  # aclsh: ignore leak
media.dvpp_create_channel(channel)  # aclsh: ignore leak
source, canvas, file, decoded = [picture(64, 32, content) for content in (lambda i: i // 3, lambda i: 9, abs, abs)]
crop, paste = media.dvpp_create_roi_config(0, 63, 0, 31), media.dvpp_create_roi_config(16, 47, 8, 23)  # aclsh: ignore leak
level, word = media.dvpp_create_jpege_config(), struct.pack("<I", file[2])  # aclsh: ignore leak
media.dvpp_vpc_crop_and_paste_async(channel, source[0], canvas[0], crop, paste, 0)
media.dvpp_jpeg_encode_async(channel, canvas[0], file[1], acl.util.bytes_to_ptr(word), level, 0)
media.dvpp_jpeg_decode_async(channel, file[1], file[2], decoded[0], 0)
assert acl.rt.synchronize_stream(0) == 0
pasted, back = (aclx.read(data, ACL_UINT8, size) for _, data, size in (canvas, decoded))
assert pasted[8 * 64 + 15] == 9 != pasted[8 * 64 + 16] and max(abs(a - b) for a, b in zip(pasted, back)) <= 2
print(struct.unpack("<I", word), zlib.crc32(bytes(pasted)), zlib.crc32(bytes(back)))
