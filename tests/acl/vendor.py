## registering is for whole pages
page = pinned(8192)
fails(507899, rt.host_register(page + 64, 4096, 0), "64 bytes into a page")
fails(107000, rt.host_register_v2(page, 4096, 0))
fails(107000, rt.host_register_v2(page, 4096, 0x100))
ok(rt.host_register(page, 100, 0))  ### portability
ok(rt.host_unregister(page))

## not every product registers | --product 200i
fails(207000, rt.host_register(pinned(4096), 4096, 0))
fails(207000, rt.host_register_v2(pinned(4096), 4096, ACL_HOST_REG_MAPPED))

## the manual and the source differ on training | --product training
page = pinned(4096)
ok(rt.host_register(page, 4096, 0))  ### portability
ok(rt.host_unregister(page))

## only registered memory is mapped, and only for kernels
page, dev = pinned(4096), device()
ok(rt.host_get_device_pointer(page, 0))  ### portability
mapped = ok(rt.host_register(page, 4096, 0))
eq(ok(rt.host_get_device_pointer(page + 8, 0)), mapped + 8)
ok(rt.memcpy(dev, 64, mapped, 64, 4))  ### portability
ok(rt.pointer_get_attributes(mapped))  ### portability
ok(rt.host_unregister(page))

## a copy runs past the registered part
data, dev = bytes(8192), device(8192)
ptr = util.bytes_to_ptr(data)
ok(rt.host_register(ptr, 4096, 0))
ok(rt.memcpy_async(dev, 4096, ptr + 4096, 4096, H2D, 0))
ok(rt.memcpy_async(dev, 8192, ptr, 8192, H2D, 0))  ### portability
ok(rt.host_unregister(ptr))

## NVIDIA's cards have none of these rules | --product h200
page, dev = pinned(8192), device()
mapped = ok(rt.host_get_device_pointer(page, 0))
ok(rt.memcpy(dev, 64, mapped, 64, 4))
ok(rt.host_register(page + 64, 100, 0))
ok(rt.host_unregister(page + 64))
ok(rt.memcpy2d(dev, 8, device(), 8, 8, 2, D2D))
event = ok(rt.create_event_ex_with_flag(0x41))
ok(rt.query_event(event))
ok(rt.destroy_event(event))

## kind 5 takes its source at the call
dev, host = device(), pinned(64, 7)
stream, release = stuck_stream()
ok(rt.memcpy_async(dev, 64, host, 64, 5, stream))
ok(rt.memset(host, 64, 9, 64))
text = b"abcd"
ok(rt.memcpy_async(dev, 64, util.bytes_to_ptr(text), 2, 5, stream))  # it does not wait for the stream either
release()
ok(rt.synchronize_stream(stream))
eq(peek(dev), [97, 98, 7, 7])

## kind 5 still queues its write, and carries unwritten bytes
dev, host = device(), ok(rt.malloc_host(64))
ok(rt.memcpy_async(dev, 64, host, 64, 5, 0))
aclx.read(dev, UINT8, 4)  ### race
ok(rt.synchronize_stream(0))
aclx.read(dev, UINT8, 4)  ### uninitialized
ok(rt.free_host(host))

## a blocking 2D copy crosses the link
a, b, host = device(), device(), pinned()
fails(207000, rt.memcpy2d(a, 8, b, 8, 8, 2, D2D))
fails(107000, rt.memcpy2d(a, 8, b, 8, 8, 2, 4))
fails(100000, rt.memcpy2d(a, 8, host, 8, 8, 2, 5))
fails(100000, rt.memcpy2d_async(a, 8, host, 8, 8, 2, 5, 0))
fails(107000, rt.memcpy2d(a, 1 << 23, host, 1 << 23, 5_000_001, 1, H2D), "at most")
ok(rt.memcpy2d_async(a, 8, b, 8, 8, 2, D2D, 0))
ok(rt.synchronize_stream(0))

## events
for flag in 0x11, 0x21, 0x40, 0x1000:
    fails(107000, rt.create_event_with_flag(flag))
for flag in 0x41, 0x11, 0x80:
    fails(107000, rt.create_event_ex_with_flag(flag))
plain, ex = ok(rt.create_event()), ok(rt.create_event_ex_with_flag(9))
fails(207000, rt.query_event(ex))
fails(207000, rt.query_event_wait_status(ex))
eq(rt.query_event_status(ex), (1, 0))
ok(rt.reset_event(plain, 0))  ### portability
ok(rt.destroy_event(plain))
ok(rt.destroy_event(ex))

## a callback may copy, but not allocate, free or queue
context, dev, host, done = ok(rt.get_context()), device(), pinned(), []
other = ok(rt.create_stream())
def callback(_):
    ok(rt.memcpy(host, 64, dev, 64, D2H))
    block = ok(rt.malloc(64, 0))  ### portability
    ok(rt.memset_async(block, 64, 0, 64, other))  ### portability
    ok(rt.synchronize_stream(other))  ### portability
    ok(rt.free(block))  ### portability
    done.append(1)
def serve():
    ok(rt.set_context(context))
    while not done:
        rt.process_report(10)
    ok(rt.free(ok(rt.malloc(64, 0))))
stream, thread = ok(rt.create_stream()), ok(util.start_thread(serve, None))
ok(rt.subscribe_report(thread, stream))
ok(rt.launch_callback(callback, None, 1, stream))
ok(rt.destroy_stream(stream))  ### portability
ok(util.stop_thread(thread))
ok(rt.destroy_stream(other))

## a counter may wrap
word = device(8)
ok(rt.value_write(word, 1, 0, 0))
ok(rt.value_wait(word, 2**64 - 1, 0, 0))
ok(rt.synchronize_stream(0))
ok(rt.value_wait(word, 2, 0, 0))
fails(507046, rt.synchronize_stream_with_timeout(0, 1))
ok(rt.stream_abort(0))

## calls that the manual does not list for older chips | --product 200i --devices 2
notify = ok(rt.create_notify(0))
ok(rt.notify_batch_reset([notify]))  ### portability
ok(rt.device_task_abort(0, 0))  ### portability
eq(rt.device_can_access_peer(0, 1), (0, 0))  ### portability
ok(rt.destroy_notify(notify))

## a failed call still gives a dict
fails(107000, result := rt.pointer_get_attributes(64))
eq(result[0]["location"], {"id": 0, "type": 0})
fails(None, result := rt.get_stream_attribute(12345, 1))
eq(result[0]["failureMode"], 0)

## streams go before their context
context, stream = ok(rt.create_context(0)), ok(rt.create_stream())
ok(rt.destroy_context(context))  ### portability

## peer access outlasts the work that needs it
ok(rt.set_device(1))
far = device()
ok(rt.set_device(0))
ok(rt.device_enable_peer_access(1, 0))
ok(rt.memcpy_async(device(), 64, far, 64, D2D, 0))
ok(rt.device_disable_peer_access(1))  ### portability
ok(rt.synchronize_stream(0))
ok(rt.device_enable_peer_access(1, 0))
ok(rt.device_disable_peer_access(1))

## on the device, there is one memory | --product 200i --run-mode device
eq(rt.get_run_mode(), (0, 0))
dev, other, host, text = device(64, 1), device(), pinned(64, 2), b"abcd"
eq(util.ptr_to_bytes(dev, 2), b"\1\1")
ok(rt.memcpy(other, 64, util.bytes_to_ptr(text), 4, D2D))
ok(rt.memcpy_async(dev, 64, other, 4, D2D, 0))
util.ptr_to_bytes(dev, 4)  ### race
ok(rt.memcpy_async(pinned(), 64, host, 64, H2H, 0))
ok(rt.reduce_async(host, dev, 4, SUM, INT8, 0, 0))
ok(rt.synchronize_stream(0))
eq(peek(host), [99, 100, 101, 102])
fails(207000, rt.reserve_mem_address(64, 0, 0, 0))

## facts about a device | --product a3
eq([ok(rt.get_device_info(1, attr)) for attr in (101, 201, 302, 402, 601)], [24, 48, 192 << 20, 1, 2201])
eq(ok(rt.get_device_info(0, 301)), 0)  ### portability
fails(107000, rt.get_device_info(0, 7))
fails(107001, rt.get_device_info(9, 101))

## utilisation follows the timeline
import time
def rate(device=0): return ok(rt.get_device_utilization_rate(device))
def spin(i, out):
    for k in range(1000):
        out[i] += k
view = aclx.view(device(4096), FP32, 1024)
eq(rate(), {"cube_utilization": 0, "vector_utilization": 0, "aicpu_utilization": 0, "memory_utilization": -1, "utilization_extend": 0})
start = aclx.now()
for _ in range(50):
    aclx.launch(spin, 1024, [view], 0)
ok(rt.synchronize_stream(0))
elapsed = aclx.now() - start
busy = rate()["cube_utilization"]
assert 30 < busy <= 100, busy
for _ in range(50):
    aclx.launch(spin, 1024, [view], 0)
ok(rt.synchronize_stream(0))
time.sleep(elapsed)
assert abs(rate()["cube_utilization"] - busy / 2) <= 2
time.sleep(1)
eq([rate()["cube_utilization"], rate(1)["cube_utilization"]], [0, 0])
fails(107001, rt.get_device_utilization_rate(9))

## visible devices are renumbered
import os
os.environ["ASCEND_RT_VISIBLE_DEVICES"] = "2,5,7,x,9"
eq(rt.get_device_count(), (3, 0))
eq([rt.get_logic_dev_id_by_user_dev_id(1), rt.get_user_dev_id_by_logic_dev_id(7)], [(5, 0), (2, 0)])
fails(107001, rt.get_user_dev_id_by_logic_dev_id(0))
ok(rt.set_device(2))
fails(107001, rt.set_device(5))

## the list ends at a device that the machine lacks | --devices 4
import os
os.environ["ASCEND_RT_VISIBLE_DEVICES"] = "3,4"
eq(rt.get_device_count(), (1, 0))

## a list out of order hides every device
import os
os.environ["ASCEND_RT_VISIBLE_DEVICES"] = "1,0"
fails(207004, rt.get_device_count(), "ascending")
fails(207004, rt.set_device(0))
fails(207004, rt.malloc(64, 0))
