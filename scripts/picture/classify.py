"""Tells which lamp of a traffic light is lit: JPEG decode, resize, AIPP and a model, all on one stream.

    aclsh atc --framework=5 --model=lights.onnx --output=lights --insert_op_conf=aipp.cfg --soc_version=Ascend310
    aclsh --product 310 classify.py
"""

import struct
from contextlib import ExitStack
from typing import Any

import acl
from acl import media

HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2
NV12 = 1
SIDE = 220  # of the pictures that the model takes
COLOURS = ["red", "amber", "green"]


def check(result: Any) -> Any:
    """Returns a call's first result, if its return code is 0."""
    ret = result[-1] if isinstance(result, tuple) else result
    assert ret == 0, f"a call returned {ret}"
    return result[0] if isinstance(result, tuple) else None


def align(n: int, step: int) -> int:
    return (n + step - 1) // step * step


class Pipeline(ExitStack):
    """A stream, a channel and a model. What it makes is released in reverse order when it is left."""

    def __init__(self) -> None:
        super().__init__()
        check(acl.init())
        self.callback(acl.finalize)
        check(acl.rt.set_device(0))
        self.callback(acl.rt.reset_device, 0)
        self.stream = self.own(check(acl.rt.create_stream()), acl.rt.destroy_stream)
        self.channel = self.own(media.dvpp_create_channel_desc(), media.dvpp_destroy_channel_desc)
        check(media.dvpp_create_channel(self.channel))
        self.callback(media.dvpp_destroy_channel, self.channel)
        self.config = self.own(media.dvpp_create_resize_config(), media.dvpp_destroy_resize_config)
        self.model = self.own(check(acl.mdl.load_from_file("lights.om")), acl.mdl.unload)

    def own(self, handle: int, release: Any) -> int:
        self.callback(release, handle)
        return handle

    def allocate(self, size: int) -> int:
        return self.own(check(media.dvpp_malloc(size)), media.dvpp_free)

    def picture(self, width: int, height: int, width_stride: int, height_stride: int) -> int:
        """Returns the descriptor of a new NV12 picture."""
        size = width_stride * height_stride * 3 // 2
        desc = self.own(media.dvpp_create_pic_desc(), media.dvpp_destroy_pic_desc)
        check(media.dvpp_set_pic_desc_data(desc, self.allocate(size)))
        check(media.dvpp_set_pic_desc_size(desc, size))
        check(media.dvpp_set_pic_desc_format(desc, NV12))
        check(media.dvpp_set_pic_desc_width(desc, width))
        check(media.dvpp_set_pic_desc_height(desc, height))
        check(media.dvpp_set_pic_desc_width_stride(desc, width_stride))
        check(media.dvpp_set_pic_desc_height_stride(desc, height_stride))
        return desc

    def decode(self, path: str) -> int:
        """Queues the decoding of a file, and returns the picture's descriptor."""
        with open(path, "rb") as file:
            jpeg = file.read()
        on_host, on_device = acl.util.bytes_to_ptr(jpeg), self.allocate(len(jpeg))
        width, height, _, ret = media.dvpp_jpeg_get_image_info(on_host, len(jpeg))
        check(ret)
        check(acl.rt.memcpy(on_device, len(jpeg), on_host, len(jpeg), HOST_TO_DEVICE))
        decoded = self.picture(width, height, align(width, 128), align(height, 16))
        check(media.dvpp_jpeg_decode_async(self.channel, on_device, len(jpeg), decoded, self.stream))
        return decoded

    def dataset(self, ptr: int, size: int) -> int:
        dataset = self.own(acl.mdl.create_dataset(), acl.mdl.destroy_dataset)
        check(acl.mdl.add_dataset_buffer(dataset, self.own(acl.create_data_buffer(ptr, size), acl.destroy_data_buffer)))
        return dataset

    def answer(self, resized: int) -> str:
        """Runs the model on a picture, behind the work that makes it, and waits for all of it."""
        scores = bytes(4 * len(COLOURS))
        output = self.allocate(len(scores))
        pixels = self.dataset(media.dvpp_get_pic_desc_data(resized), align(SIDE, 16) * SIDE * 3 // 2)
        check(acl.mdl.execute_async(self.model, pixels, self.dataset(output, len(scores)), self.stream))
        check(acl.rt.synchronize_stream(self.stream))
        check(acl.rt.memcpy(acl.util.bytes_to_ptr(scores), len(scores), output, len(scores), DEVICE_TO_HOST))
        score, colour = max(zip(struct.unpack("<3f", scores), COLOURS, strict=True))
        return f"{colour} ({score:.0%})"


if __name__ == "__main__":
    with Pipeline() as p:
        for path in ["stop.jpg", "wait.jpg", "go.jpg"]:
            decoded, resized = p.decode(path), p.picture(SIDE, SIDE, align(SIDE, 16), SIDE)
            check(media.dvpp_vpc_resize_async(p.channel, decoded, resized, p.config, p.stream))
            print(f"{path}: {p.answer(resized)}")
