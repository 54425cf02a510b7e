import acl


def download(host, dev, stream):
    acl.rt.memcpy_async(host, 64, dev, 64, 2, stream)


acl.rt.set_device(0)
stream, ret = acl.rt.create_stream()
dev, ret = acl.rt.malloc(64, 0)
host, ret = acl.rt.malloc_host(64)
acl.rt.memset(dev, 64, 7, 64)
download(host, dev, stream)
for turn in range(2):
    acl.util.ptr_to_bytes(host, 4)
acl.rt.malloc(0, 0)
acl.rt.destroy_stream(stream)
acl.rt.free(dev)
