"""The host reads a download that is only queued. On a card, this fails some of the time."""
import acl

N, ACL_MEMCPY_DEVICE_TO_HOST = 256, 2
acl.rt.set_device(0)
dev, ret = acl.rt.malloc(N, 0)
host, ret = acl.rt.malloc_host(N)
acl.rt.memset(dev, N, 7, N)
acl.rt.memset(host, N, 0, N)
stream, ret = acl.rt.create_stream()
acl.rt.memcpy_async(host, N, dev, N, ACL_MEMCPY_DEVICE_TO_HOST, stream)
head = acl.util.ptr_to_bytes(host, 4)
print("expected [7, 7, 7, 7], got", list(head))

acl.rt.destroy_stream(stream)
acl.rt.free_host(host)
acl.rt.free(dev)
