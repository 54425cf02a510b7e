"""Queues media tasks with drawn descriptors, most of them nearly right. Each must run or be refused, and nothing may crash."""
import random
import sys

from _media import *

draw = random.Random(15)
channel, stream = start()
ROOM = 1 << 15
pool, good = [buffer(bytes(ROOM)) for _ in range(3)], jpeg(50, 34)
formats = [1, 1, 1, 2, 0, 3, 5, 7, 8, 11, 12, 14, 20, 1000, 1001, 10000]


def near(value):
    return value if draw.random() < 0.9 else draw.choice([0, 1, max(value - 1, 0), value + 1, 2 * value, -1]) % 2**32


def drawn():
    format, width, height = draw.choice(formats), near(2 * draw.randint(5, 24)), near(2 * draw.randint(3, 24))
    stride = min((-width % 32 + width) * {7: 2, 8: 2, 11: 3, 12: 3, 14: 4}.get(format, 1), 2**32 - 1)
    return describe(**dict(zip(FIELDS, [draw.choice(pool), min(near(ROOM), ROOM), format, width, height, near(stride), near(height)])))


def region():
    return roi(*[min(near(end), 65535) for end in (0, 9, 0, 5)])


def decoded():
    at, out = draw.randrange(len(good)), describe(data=pool[0], size=ROOM, format=draw.choice(formats))
    file = good[:at] + bytes([draw.randrange(256)]) + good[at + 1:]
    media.dvpp_jpeg_decode_async(channel, buffer(file), len(file), out, stream)
    return out


ran = 0
for _ in range(int(sys.argv[1])):
    source, out = draw.choice([drawn, drawn, decoded])(), drawn()
    border = config("border", left=near(2), bottom=near(2), border_type=draw.randrange(5))
    word = struct.pack("<I", near(ROOM))
    call, *args = draw.choice([
        (media.dvpp_vpc_resize_async, out, config("resize", interpolation=draw.randrange(3))),
        (media.dvpp_vpc_crop_and_paste_async, out, region(), region()),
        (media.dvpp_vpc_make_border_async, describe(out, format=1, width=52, height=36, width_stride=64, height_stride=36) if draw.random() < 0.5 else out, border),
        (media.dvpp_vpc_pyr_down_async, out, 0),
        (media.dvpp_jpeg_encode_async, pool[2], util.bytes_to_ptr(word), config("jpege")),
    ])
    ran += [call(channel, source, *args, stream), rt.synchronize_stream(stream)] == [0, 0]
print(ran)
