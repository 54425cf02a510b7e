"""Upload an image with a blocking copy, then download a window of it with a 2D copy."""
import acl

HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2

ROWS = [
    b"................",
    b"....+------+....",
    b"....| acl! |....",
    b"....+------+....",
    b"................",
]
PITCH = len(ROWS[0])
LEFT, TOP, WIDTH, HEIGHT = 4, 1, 8, 3


def check(what: str, ret: int) -> None:
    """pyACL raises no exceptions, so every return code needs a look."""
    if ret != 0:
        raise RuntimeError(f"{what} failed with {ret}: {acl.get_recent_err_msg()}")


check("init", acl.init())
check("set_device", acl.rt.set_device(0))

image = b"".join(ROWS)
size = len(image)
dev, ret = acl.rt.malloc(size, 0)
check("malloc", ret)
check("memcpy", acl.rt.memcpy(dev, size, acl.util.bytes_to_ptr(image), size, HOST_TO_DEVICE))

# Pointers are integers, and a bytes object can be the destination of a copy.
corner = dev + TOP * PITCH + LEFT
window = bytes(WIDTH * HEIGHT)
ret = acl.rt.memcpy2d(acl.util.bytes_to_ptr(window), WIDTH, corner, PITCH, WIDTH, HEIGHT, DEVICE_TO_HOST)
check("memcpy2d", ret)

print(f"{WIDTH}x{HEIGHT} window of a {PITCH}x{len(ROWS)} image:")
for y in range(HEIGHT):
    row = window[y * WIDTH:(y + 1) * WIDTH]
    assert row == ROWS[TOP + y][LEFT:LEFT + WIDTH]
    print(row.decode())

check("free", acl.rt.free(dev))
check("reset_device", acl.rt.reset_device(0))
check("finalize", acl.finalize())
