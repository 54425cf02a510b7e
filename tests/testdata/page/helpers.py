import acl

acl.rt.set_device(0)


def fill(ptr, size):
    if acl.rt.memset(ptr, size, 0, size) != 0:
        raise RuntimeError("no fill")
