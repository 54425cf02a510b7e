## a stream that two devices share: each gets its own
def hint(): return aclx.findings()[-1].hint
ok(rt.set_device(0))
shared, near = ok(rt.create_stream()), device()  # aclsh: ignore leak
ok(rt.set_device(1))
far = device()
fails(107003, rt.memset_async(far, 64, 1, 64, shared))
assert hint().startswith("give each device its own stream: call acl.rt.create_stream while device 1 is current"), hint()
own = ok(rt.create_stream())  # aclsh: ignore leak
ok(rt.memset_async(far, 64, 1, 64, own))
ok(rt.synchronize_stream(own))
assert hint().endswith("if this work is for device 0, call acl.rt.set_device(0) first"), hint()
ok(rt.set_device(0))
ok(rt.memset_async(near, 64, 1, 64, shared))
ok(rt.synchronize_stream(shared))

## a stream of another context on the same device
first, stream = ok(rt.create_context(0)), ok(rt.create_stream())  # aclsh: ignore leak
dev, second = device(), ok(rt.create_context(0))  # aclsh: ignore leak
fails(107003, rt.memset_async(dev, 64, 1, 64, stream))
eq(aclx.findings()[-1].hint, "call acl.rt.set_context(first) first")
ok(rt.set_context(first))
ok(rt.memset_async(dev, 64, 1, 64, stream))
ok(rt.synchronize_stream(stream))

## a queued copy between two host addresses
src, dst = pinned(), pinned()
fails(207000, rt.memcpy_async(dst, 64, src, 64, H2D, 0))  ### kind-mismatch
eq(aclx.findings()[0].hint, "use acl.rt.memcpy with ACL_MEMCPY_HOST_TO_HOST (0), since such a copy cannot be queued, "
   "or check the destination: `dst` is host memory, and a device address may have been meant")
ok(rt.memcpy(dst, 64, src, 64, H2H))
ok(rt.memcpy_async(device(), 64, src, 64, H2D, 0))
ok(rt.synchronize_stream(0))

## a kernel needs host memory: register it
def touch(i, out): out[i] = 1
page = pinned(4096)
fails(107000, aclx.launch(touch, 1, [aclx.view(page, UINT8, 1)], 0))  ### invalid-pointer
assert "the address that acl.rt.host_register returns" in aclx.findings()[0].hint
ok(aclx.launch(touch, 1, [aclx.view(ok(rt.host_register(page, 4096, 0)), UINT8, 1)], 0))
ok(rt.synchronize_stream(0))
ok(rt.host_unregister(page))

## no fix names a call that the product lacks | --product inference
def touch(i, out): out[i] = 1
page = pinned(4096)
fails(107000, aclx.launch(touch, 1, [aclx.view(page, UINT8, 1)], 0))  ### invalid-pointer
fails(207000, rt.host_register(page, 4096, 0))
ok(rt.host_get_device_pointer(page, 0))  ### portability
eq({f.hint for f in aclx.findings() if f.hint}, {"copy it to the device, as this product cannot map host memory"})

## a dead handle says where it died
import sys
def line(): return f"at line {sys._getframe(1).f_lineno}"
ok(rt.set_device(0))
stream, event, notify, kept = ok(rt.create_stream()), ok(rt.create_event()), ok(rt.create_notify(0)), ok(rt.create_event())  # aclsh: ignore leak
buffer = acl.create_data_buffer(0, 0)
at = rt.destroy_stream(stream), rt.destroy_event(event), rt.destroy_notify(notify), acl.destroy_data_buffer(buffer), line()
fails(107017, rt.synchronize_stream(stream), f"the stream `stream` was destroyed {at[-1]}")
fails(107017, rt.record_event(event, 0), f"the event `event` was destroyed {at[-1]}")
fails(107017, rt.destroy_notify(notify), f"the notify `notify` was destroyed {at[-1]}")
fails(100000, acl.destroy_data_buffer(buffer), f"the data buffer `buffer` was destroyed {at[-1]}")
fails(107017, rt.synchronize_event(stream), "is a stream, not an event")
context = ok(rt.get_context())
at = rt.reset_device(0), line()
fails(107017, rt.destroy_event(kept), f"was released with its device {at[-1]}")
fails(107002, rt.set_context(context), f"was released with its device {at[-1]}")

## a finalizer that runs after the reset
class Picture:
    def __init__(self): self.data = ok(rt.malloc(64, 0))  # aclsh: ignore leak
    def release(self): rt.free(self.data)  ### use-after-free failed-call
    def __del__(self): self.release()
ok(rt.set_device(0))
picture = Picture()
ok(rt.reset_device(0))
del picture
assert aclx.findings()[0].hint.startswith("this `__del__` runs too late: `del` its object"), aclx.findings()
