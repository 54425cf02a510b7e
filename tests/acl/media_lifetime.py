## configs are read at the call
from _media import *
channel, stream = start()
out, region, nearest = picture(10, 6, format=GREY), roi(0, 19, 0, 5), config("resize", interpolation=2)
ok(media.dvpp_vpc_crop_resize_async(channel, picture(20, 6, bytes(range(20)) * 6, GREY), out, region, nearest, stream))
ok(media.dvpp_set_roi_config(region, 1, 1, 1, 1))
ok(media.dvpp_destroy_roi_config(region))
ok(media.dvpp_destroy_resize_config(nearest))
ok(rt.synchronize_stream(stream))
eq(pixels(out), [*range(0, 20, 2)] * 6)

## descriptors and pixels are not
from _media import *
channel, stream = start()
source, out = picture(32, 32, 1), picture(16, 16)
ok(media.dvpp_vpc_resize_async(channel, source, out, config("resize"), stream))
eq(media.dvpp_get_pic_desc_width(source), 32)
data = media.dvpp_get_pic_desc_data(out)
media.dvpp_get_pic_desc_width(out)  ### race
media.dvpp_set_pic_desc_width(source, 16)  ### race
aclx.read(data, UINT8, 1)  ### race
ok(rt.memset(media.dvpp_get_pic_desc_data(source), 1, 0, 1))  ### race
ok(rt.synchronize_stream(stream))

## freeing under a queued task
from _media import *
for release in range(5):
    channel, stream = start()
    source, out = picture(32, 32, 1), picture(16, 16)
    ok(media.dvpp_vpc_resize_async(channel, source, out, config("resize"), stream))
    if release == 0:
        ok(media.dvpp_free(media.dvpp_get_pic_desc_data(source)))  ### free-in-flight
    elif release == 1:
        ok(media.dvpp_free(media.dvpp_get_pic_desc_data(out)))  ### free-in-flight
    elif release == 2:
        ok(media.dvpp_destroy_pic_desc(source))  ### free-in-flight
    elif release == 3:
        ok(media.dvpp_destroy_pic_desc(out))  ### free-in-flight
    else:
        ok(media.dvpp_destroy_channel(channel))  ### free-in-flight
    fails(507018, rt.synchronize_stream(stream), "lost its")

## a channel serves one stream at a time
from _media import *
(channel, first), (_, second) = start(), start()
source, linear = picture(32, 32, 1), config("resize")
ok(media.dvpp_vpc_resize_async(channel, source, picture(16, 16), linear, first))
ok(rt.synchronize_stream(first))
ok(media.dvpp_vpc_resize_async(channel, source, picture(16, 16), linear, second))
ok(media.dvpp_vpc_resize_async(channel, source, picture(16, 16), linear, first))  ### race
ok(rt.synchronize_device())

## leaks, and a channel that is not open
from _media import *
media.dvpp_create_pic_desc()  ### leak
media.dvpp_create_batch_pic_desc(3)  ### leak
ok(media.dvpp_destroy_batch_pic_desc(media.dvpp_create_batch_pic_desc(3)))
ok(media.dvpp_destroy_pic_desc(0))
channel = media.dvpp_create_channel_desc()
fails(100000, media.dvpp_vpc_resize_async(channel, picture(32, 32, 1), picture(16, 16), config("resize"), 0), "no open channel")
ok(media.dvpp_create_channel(channel))
ok(media.dvpp_destroy_channel_desc(channel))  ### leak
fails(100000, media.dvpp_destroy_channel(channel), "was destroyed")
ok(media.dvpp_free(ok(media.dvpp_malloc_with_cfg(64, 0, {}))))
