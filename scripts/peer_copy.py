"""Copy straight from one device to another, after opening peer access in both directions."""
import acl

HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE = 1, 2, 3
HUGE_FIRST_P2P = 3

message = b"from device 0 to device 1"
size = len(message)

acl.init()
reachable, ret = acl.rt.device_can_access_peer(0, 1)
assert reachable, "this needs two devices that can reach each other"

# Memory belongs to the current device, and each enable call opens one direction.
acl.rt.set_device(1)
acl.rt.device_enable_peer_access(0, 0)
on_second, ret = acl.rt.malloc(size, HUGE_FIRST_P2P)

acl.rt.set_device(0)
acl.rt.device_enable_peer_access(1, 0)
on_first, ret = acl.rt.malloc(size, HUGE_FIRST_P2P)
stream, ret = acl.rt.create_stream()

acl.rt.memcpy(on_first, size, acl.util.bytes_to_ptr(message), size, HOST_TO_DEVICE)
acl.rt.memcpy_async(on_second, size, on_first, size, DEVICE_TO_DEVICE, stream)
acl.rt.synchronize_stream(stream)

arrived = bytes(size)
acl.rt.memcpy(acl.util.bytes_to_ptr(arrived), size, on_second, size, DEVICE_TO_HOST)
assert arrived == message

where, ret = acl.rt.pointer_get_attributes(on_second)
print(f"device {where['location']['id']} holds {arrived.decode()!r}")

acl.rt.destroy_stream(stream)
acl.rt.free(on_first)
acl.rt.free(on_second)
acl.rt.reset_device(1)
acl.rt.reset_device(0)
acl.finalize()
