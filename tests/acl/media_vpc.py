## resize, with each kind of filter | --product 310
from _media import *
channel, stream = start()
source = picture(32, 6, bytes([0, 100] * 96 + [128] * 96))
for interpolation, want in enumerate([[0, 25, 75, 75], [0, 25, 75, 75], [0, 0, 100, 100], [0, 50, 100, 50], [0, 0, 100, 100]]):
    out = picture(64, 6, width_stride=80)
    ok(media.dvpp_vpc_resize_async(channel, source, out, config("resize", interpolation=interpolation), stream))
    ok(rt.synchronize_stream(stream))
    eq((pixels(out)[:4], pixels(out)[64:80], pixels(out)[480]), (want, [0] * 16, 128))
fails(100000, media.dvpp_set_resize_config_interpolation(config("resize"), 5), "from 0 to 4")

## the 310 may take an output with odd sides | --product 310
from _media import *
channel, stream = start()
out = picture(33, 7, width_stride=48, height_stride=8)
ok(media.dvpp_vpc_resize_async(channel, picture(32, 6, 9), out, config("resize"), stream))  ### portability
ok(rt.synchronize_stream(stream))
eq((pixels(out)[6 * 48 + 32], pixels(out)[11 * 48 + 33]), (9, 9))

## crop and paste change only their region, and may come from two streams
from _media import *
source, canvas = picture(20, 6, bytes(range(20)) * 6, GREY), picture(30, 6, 255, GREY)
twin = describe(**dict(zip(FIELDS, get(canvas, *FIELDS))))
(one, first), (other, second) = start(), start()
ok(media.dvpp_vpc_crop_and_paste_async(one, source, canvas, roi(10, 19, 0, 5), roi(0, 9, 0, 5), first))
ok(media.dvpp_vpc_crop_resize_paste_async(other, source, twin, roi(0, 19, 0, 5), roi(20, 29, 0, 5), config("resize", interpolation=2), second))
ok(rt.synchronize_device())
eq(pixels(canvas), [*range(10, 20), *[255] * 10, *range(0, 20, 2)] * 6)
out = picture(10, 6, format=GREY)
ok(media.dvpp_vpc_crop_async(one, source, out, roi(3, 12, 0, 5), first))
ok(rt.synchronize_stream(first))
eq(pixels(out), [*range(3, 13)] * 6)

## what a paste leaves is unwritten, and so is an input that was filled at the wrong stride
from _media import *
channel, stream = start()
canvas = picture(32, 16)
ok(media.dvpp_vpc_crop_and_paste_async(channel, picture(16, 8, 1), canvas, roi(0, 15, 0, 7), roi(0, 15, 0, 7), stream))
ok(media.dvpp_vpc_crop_resize_async(channel, canvas, picture(16, 8), roi(0, 15, 0, 7), config("resize"), stream))
ok(media.dvpp_vpc_resize_async(channel, canvas, picture(16, 8), config("resize"), stream))  ### uninitialized
ok(rt.synchronize_stream(stream))

## colours, borders and the pyramid
from _media import *
channel, stream = start()
red, out = picture(10, 6, b"\xff\0\0" * 60, RGB), picture(10, 6)
for matrix, want in [(0, [76, 85, 255]), (1, [81, 90, 240])]:
    eq(media.dvpp_set_channel_desc_param(channel, 0, matrix), (channel, 0))
    eq(media.dvpp_get_channel_desc_param(channel, 0), (4, matrix, 0))
    ok(media.dvpp_vpc_convert_color_async(channel, red, out, stream))
    ok(rt.synchronize_stream(stream))
    eq(pixels(out)[59:62], want)
framed, border = picture(12, 7, format=BGR), config("border", left=2, top=1)
ok(media.dvpp_set_border_config_value(border, 2, 9.0))
eq((media.dvpp_get_border_config_value(border, 2), media.dvpp_get_border_config_left(border)), (9.0, 2))
ok(media.dvpp_vpc_make_border_async(channel, red, framed, border, stream))
half = picture(10, 6, format=GREY)
ok(media.dvpp_vpc_pyr_down_async(channel, picture(20, 12, 7, GREY), half, 0, stream))
ok(rt.synchronize_stream(stream))
eq(pixels(framed), [9, 0, 0] * 12 + ([9, 0, 0] * 2 + [0, 0, 255] * 10) * 6)
eq(pixels(half), [7] * 60)
fails(100027, media.dvpp_vpc_pyr_down_async(channel, red, half, 0, stream), "YUV400")
ok(media.dvpp_vpc_convert_color_async(channel, red, framed, stream))  ### device-fault
fails(507018, rt.synchronize_stream(stream), "must be 10x6, not 12x7")

## batches
from _media import *
channel, stream = start()
(sources, inputs), (targets, outputs) = batch(2), batch(3)
for i, desc in enumerate(inputs):
    picture(20, 6, bytes(range(50 * i, 50 * i + 20)) * 6, GREY, desc)
for desc in outputs:
    picture(20, 6, 255, GREY, desc)
crops, nearest = [roi(0, 9, 0, 5), roi(10, 19, 0, 5), roi(5, 14, 0, 5)], config("resize", interpolation=2)
pastes, borders = [roi(10, 19, 0, 5)] * 3, [config("border", right=10, border_type=1)] * 3
given = channel, sources, [2, 1], targets, crops
for call, configs, returns, want in [
    (media.dvpp_vpc_batch_crop_and_paste_async, [pastes], (targets, 0), [255, 255, 0, 9]),
    (media.dvpp_vpc_batch_crop_resize_make_border_async, [borders, nearest], 0, [0, 9, 9, 9]),
    (media.dvpp_vpc_batch_crop_resize_paste_async, [pastes, nearest], 0, [0, 9, 0, 9]),
    (media.dvpp_vpc_batch_crop_resize_async, [nearest], 0, [0, 4, 5, 9]),
    (media.dvpp_vpc_batch_crop_async, [], (targets, 0), [0, 4, 5, 9]),
]:
    eq(call(*given, *configs, stream), returns)
    ok(rt.synchronize_stream(stream))
    for desc, first in zip(outputs, [0, 10, 55]):
        eq([pixels(desc)[x] for x in (0, 9, 10, 19)], [min(first + v, 255) for v in want])
crop = media.dvpp_vpc_batch_crop_async
raises(ValueError, "adds up to 2, but crop_rois has 3", crop, channel, sources, [1, 1], targets, crops, stream)
raises(ValueError, "from 1 to 256", crop, channel, sources, [257], targets, crops[:1] * 257, stream)
fails(100000, crop(channel, sources, [3, 0], targets, crops, stream), "1 or more")
fails(100000, crop(channel, sources, [1, 1, 1], targets, crops, stream), "src_batch has 2")
fails(100000, crop(channel, sources, [2, 2], targets, crops + crops[:1], stream), "dst_batch has 3")
fails(100000, media.dvpp_destroy_pic_desc(inputs[0]), "belongs to a batch")
ok(media.dvpp_set_roi_config_right(crops[2], 20))
ok(crop(*given, stream))  ### device-fault
fails(507018, rt.synchronize_stream(stream), "region 2 of the batch: in the crop region, a right of 20 is outside")
eq(media.dvpp_get_pic_desc(sources, 2), 0)  ### failed-call
eq(media.dvpp_create_batch_pic_desc(257), 0)  ### failed-call
eq(media.dvpp_create_roi_config(0, 65536, 0, 1), 0)  ### failed-call

## a broken rule is a fault at the call, and the synchronize fails | --product 310
from _media import *
channel, stream = start()
ok(media.dvpp_vpc_resize_async(channel, picture(64, 64, 1), picture(220, 220), config("resize"), stream))  ### device-fault
fails(507018, rt.synchronize_stream(stream), "a width stride of 220 is not a multiple of 16; use 224")

## the same is a warning where the rule is assumed | --product 200i
from _media import *
channel, stream = start()
out = picture(220, 220)
ok(media.dvpp_vpc_resize_async(channel, picture(64, 64, 1), out, config("resize"), stream))  ### portability
ok(rt.synchronize_stream(stream))
eq(set(pixels(out)), {1})

## a buffer that is shorter than its descriptor says
from _media import *
channel, stream = start()
ok(media.dvpp_vpc_resize_async(channel, picture(64, 64, 1), picture(32, 32, data=buffer(1024)), config("resize"), stream))  ### out-of-bounds
fails(507018, rt.synchronize_stream(stream))

## other memory is refused | --product inference
from _media import *
channel, stream = start()
ok(media.dvpp_vpc_resize_async(channel, picture(32, 32, data=device(1536)), picture(32, 32), config("resize"), stream))  ### device-fault
fails(507018, rt.synchronize_stream(stream), "dvpp_malloc")

## or earns a warning
from _media import *
channel, stream = start()
ok(media.dvpp_vpc_resize_async(channel, picture(32, 32, data=device(1536)), picture(32, 32), config("resize"), stream))  ### portability
ok(rt.synchronize_stream(stream))
eq([buffer(n) % 128 for n in (1, 33, 1)], [0, 0, 0])

## calls that the first generation lacks | --product training
from _media import *
channel, stream = start()
fails(200006, media.dvpp_vpc_convert_color_async(channel, picture(32, 32, 1), picture(32, 32), stream))
fails(200006, media.dvpp_set_channel_desc_mode(channel, 1))
fails(100027, media.dvpp_vpc_resize_async(channel, picture(32, 32, 1), picture(32, 32, format=RGB), config("resize"), stream), "use one of 1, 2")

## a product with no media | --product 350
channel = acl.media.dvpp_create_channel_desc()
fails(200006, acl.media.dvpp_create_channel(channel), "has no acl.media")
ok(acl.media.dvpp_destroy_channel_desc(channel))

## a channel's mode
from _media import *
channel, stream = start()
ok(media.dvpp_set_channel_desc_mode(channel, 2))
ok(media.dvpp_vpc_resize_async(channel, picture(32, 32, 1), picture(32, 32), config("resize"), stream))  ### portability
ok(rt.synchronize_stream(stream))
