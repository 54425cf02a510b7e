## a JPEG goes there and back, at the product's own strides | --product 310
from _media import *
channel, stream = start()
file = jpeg(50, 34)
at = util.bytes_to_ptr(file)
eq(media.dvpp_jpeg_get_image_info(at, len(file)), (50, 34, 3, 0))
eq(media.dvpp_jpeg_get_image_info_v2(at, len(file)), (50, 34, 3, 2, 0))
size = ok(media.dvpp_jpeg_predict_dec_size(at, len(file), NV12))
eq(size, 128 * 48 * 3 // 2)
out = describe(data=buffer(size), size=size, format=OWN)
ok(media.dvpp_jpeg_decode_async(channel, buffer(file), len(file), out, stream))
ok(rt.synchronize_stream(stream))
eq(get(out, "format", "width", "height", "width_stride", "height_stride", "ret_code"), [NV21, 50, 34, 128, 48, 0])
row, padding = [100] * 50 + [0] * 78, [0] * 128
eq(pixels(out), row * 34 + padding * 14 + row * 17 + padding * 7)

## stated strides are honoured, and a decoder's own are not taken for stated ones
from _media import *
channel, stream = start()
stated, reused = picture(256, 64), describe(data=buffer(1 << 15), size=1 << 15, format=NV12)
for width, out, strides in [(50, stated, [256, 64]), (50, reused, [64, 48]), (130, reused, [192, 48])]:
    file = jpeg(width, 34)
    ok(media.dvpp_jpeg_decode_async(channel, buffer(file), len(file), out, stream))
    ok(rt.synchronize_stream(stream))
    eq(get(out, "width_stride", "height_stride"), strides)
    eq(pixels(out)[strides[0] - 1:][:2], [0, 100])

## strides that the buffer cannot hold give way to the product's, with a warning | --product inference
from _media import *
channel, stream = start()
file, out = jpeg(50, 33), picture(64, 48)
describe(out, width_stride=128)
ok(media.dvpp_jpeg_decode_async(channel, buffer(file), len(file), out, stream))  ### portability
ok(rt.synchronize_stream(stream))
eq(get(out, "width_stride", "height"), [64, 32])

## the decoder refuses on the device, with the cause
from _media import *
good = jpeg(50, 34)
for file, out, cause in [
    (good, picture(80, 48), "a width stride of 80 is not a multiple of 64; use 128"),
    (good, picture(64, 34), "a height stride of 34 is not a multiple of 16; use 48"),
    (good, describe(data=buffer(2550), size=2550, format=NV12), "a size of 2550 is too small for format 1 (YUV420SP) with strides of 64 and 48; use 4608"),
    (good[:-12], picture(64, 48), "cut short"),
    (patched(good, 1, b"\xc2"), picture(64, 48), "is progressive"),
    (patched(good, 5, b"\xea\x60\xea\x60"), picture(64, 48), "is 60000x60000, and must be from 32x32 to 8192x8192"),
    (png(40, 40, b"abc"), picture(64, 48), "is a PNG, not a JPEG"),
]:
    channel, stream = start()
    ok(media.dvpp_jpeg_decode_async(channel, buffer(file), len(file), out, stream))  ### device-fault
    fails(507018, rt.synchronize_stream(stream), cause)
    assert get(out, "ret_code") != [0]

## the calls that read a header refuse at once | --product 310
from _media import *
good = jpeg(50, 34)
huge, text, palette, wide = patched(good, 5, b"\xea\x60\xea\x60"), b"<html>", png(40, 40, b"a", 3), png(5000, 40, b"abc")
at = util.bytes_to_ptr
eq(media.dvpp_jpeg_get_image_info(at(huge), len(huge)), (60000, 60000, 3, 0))
fails(100000, media.dvpp_jpeg_predict_dec_size(at(huge), len(huge), NV12), "60000x60000")
fails(100027, media.dvpp_jpeg_predict_dec_size(at(good), len(good), RGB), "use one of 1, 2, 4, 6, 1001, 10000")
fails(500001, media.dvpp_jpeg_get_image_info(at(text), len(text)), "not a JPEG")
fails(500001, media.dvpp_jpeg_get_image_info(at(good), 60), "cut short")
fails(100000, media.dvpp_jpeg_get_image_info(0, 60), "data_ptr is 0")
fails(100000, media.dvpp_png_get_image_info(at(good), len(good)), "is a JPEG, not a PNG")
fails(100027, media.dvpp_png_get_image_info(at(palette), len(palette)), "palette")
fails(100000, media.dvpp_png_predict_dec_size(at(wide), len(wide), RGB), "to 4096x4096")
fails(100027, media.dvpp_png_predict_dec_size(at(wide), len(wide), NV12), "use one of 12, 16, 10000")
fails(None, media.dvpp_jpeg_get_image_info(buffer(good), len(good)))  ### invalid-pointer

## a decode is refused at the call only for a null, a zero or a format | --product 310
from _media import *
channel, stream = start()
file, out = buffer(b"1234"), picture(128, 32)
fails(100000, media.dvpp_jpeg_decode_async(0, file, 4, out, stream), "channel descriptor")
fails(100000, media.dvpp_jpeg_decode_async(channel, 0, 4, out, stream), "dev_ptr is 0")
fails(100000, media.dvpp_jpeg_decode_async(channel, file, 0, out, stream), "size is 0")
fails(100000, media.dvpp_jpeg_decode_async(channel, file, 4, 0, stream), "picture descriptor")
fails(100027, media.dvpp_jpeg_decode_async(channel, file, 4, describe(out, format=3), stream), "3 (YUV422SP)")
ok(rt.synchronize_stream(stream))

## a PNG
from _media import *
channel, stream = start()
for pixel, asked, format, want in [(b"abc", RGB, RGB, b"abc"), (b"abc", RGBA, RGBA, b"abc\xff"), (b"abcd", OWN, RGBA, b"abcd")]:
    file = png(40, 33, pixel)
    eq(media.dvpp_png_get_image_info(util.bytes_to_ptr(file), len(file)), (40, 33, len(pixel), 0))
    size = ok(media.dvpp_png_predict_dec_size(util.bytes_to_ptr(file), len(file), asked))
    eq(size, 128 * len(want) * 48)
    out = describe(data=buffer(size), size=size, format=asked)
    ok(media.dvpp_png_decode_async(channel, buffer(file), len(file), out, stream))
    ok(rt.synchronize_stream(stream))
    eq(get(out, "format", "width_stride", "height_stride"), [format, 128 * len(want), 48])
    eq(bytes(pixels(out)), (want * 40 + bytes(88 * len(want))) * 33 + bytes(128 * len(want) * 15))

## the encoder's size word
from _media import *
import numpy as np
channel, stream = start()
source, level = picture(32, 32, 9, YUYV), config("jpege", level=90)
room = ok(media.dvpp_jpeg_predict_enc_size(source, level))
eq(room, 2 << 20)
out, word = buffer(room), np.array([room], np.uint32)
at = util.numpy_to_ptr(word)
ok(media.dvpp_jpeg_encode_async(channel, source, out, at, level, stream))
eq(int(word[0]), room)  ### race
ok(rt.synchronize_stream(stream))
eq(aclx.read(out + int(word[0]) - 2, UINT8, 3), [0xFF, 0xD9, 0])
word[0] = 100
ok(media.dvpp_jpeg_encode_async(channel, source, out, at, level, stream))  ### device-fault
fails(507018, rt.synchronize_stream(stream), "gives it 100; use 2097152")
word[0] = 0
fails(100000, media.dvpp_jpeg_encode_async(channel, source, out, at, level, stream), "size_ptr is 0")
fails(100027, media.dvpp_jpeg_predict_enc_size(picture(32, 32, 9, RGB), level), "use one of 1, 2, 7, 8, 9, 10")
fails(100000, media.dvpp_jpeg_predict_enc_size(picture(40, 32, 9), level), "use 48")

## an upload, a decode, a resize and an encode need no wait between them | --product 310
from _media import *
channel, stream = start()
file = jpeg(50, 34, 77)
host, on_device = pinned(len(file)), buffer(len(file))
ok(rt.memcpy(host, len(file), util.bytes_to_ptr(file), len(file), H2H))
decoded, small = describe(data=buffer(1 << 14), size=1 << 14, format=NV12), picture(32, 16)
word = struct.pack("<I", 4096)
ok(rt.memcpy_async(on_device, len(file), host, len(file), H2D, stream))
ok(media.dvpp_jpeg_decode_async(channel, on_device, len(file), decoded, stream))
ok(media.dvpp_vpc_resize_async(channel, decoded, small, config("resize"), stream))
ok(media.dvpp_jpeg_encode_async(channel, decoded, buffer(4096), util.bytes_to_ptr(word), config("jpege"), stream))
ok(rt.synchronize_stream(stream))
eq(pixels(small), [77] * 768)
eq(struct.unpack("<I", word)[0], len(file))
ok(media.dvpp_jpeg_decode_async(channel, on_device, len(file), decoded, stream))
ok(media.dvpp_vpc_resize_async(channel, decoded, picture(40, 16), config("resize"), stream))  ### device-fault
fails(507018, rt.synchronize_stream(stream), "use 48")

## a picture that is read at other strides than it was written at, unless something else has written it since
from _media import *
channel, stream = start()
file, decoded = jpeg(50, 34), picture(64, 48)
data, again = get(decoded, "data")[0], picture(50, 34)
describe(again, data=data)
ok(media.dvpp_jpeg_decode_async(channel, buffer(file), len(file), decoded, stream))
ok(media.dvpp_vpc_resize_async(channel, again, picture(32, 32), config("resize"), stream))  ### portability
ok(rt.memset_async(data, 4608, 7, 4608, stream))
ok(media.dvpp_vpc_resize_async(channel, again, picture(32, 32), config("resize"), stream))
ok(rt.synchronize_stream(stream))
assert "read at strides of 50 and 34, but the picture there was written at 64 and 48" in aclx.findings()[0].message

## chroma that has no name
from _media import *
channel, stream = start()
file = patched(jpeg(50, 34), 11, b"\x31")
eq(media.dvpp_jpeg_get_image_info_v2(util.bytes_to_ptr(file), len(file)), (50, 34, 3, 1000, 0))
ok(media.dvpp_jpeg_decode_async(channel, buffer(file), len(file), picture(64, 48), stream))  ### device-fault
fails(507018, rt.synchronize_stream(stream), "has chroma that is not")
