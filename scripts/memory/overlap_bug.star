"""Uploads, kernels and downloads overlap on three streams. Look at it with --trace t.html.

Two things are left to mend: the host reads a result too early, and the gain is on another device.
"""
N, CHUNKS = 1 << 19, 6
SIZE = 4 * N

def amplify(i: int, samples: aclx.view, gain: aclx.view) -> None:
    samples[i] *= gain[0]

def hand_over(before: int, after: int) -> None:
    acl.rt.record_event(ready, before)
    acl.rt.stream_wait_event(after, ready)

acl.rt.set_device(1)
gain, ret = acl.rt.malloc(4, ACL_MEM_MALLOC_HUGE_FIRST_P2P)
aclx.write(gain, ACL_FLOAT, [1.5])
acl.rt.set_device(0)
acl.rt.device_enable_peer_access(1, 0)
host, ret = acl.rt.malloc_host(CHUNKS * SIZE)
device, ret = acl.rt.malloc(CHUNKS * SIZE, ACL_MEM_MALLOC_HUGE_FIRST)
upload, compute, download = [acl.rt.create_stream()[0] for _ in range(3)]
ready, ret = acl.rt.create_event_ex_with_flag(ACL_EVENT_SYNC)
aclx.write(host, ACL_FLOAT, [2.0] * (CHUNKS * N))

for at in range(0, CHUNKS * SIZE, SIZE):
    acl.rt.memcpy_async(device + at, SIZE, host + at, SIZE, ACL_MEMCPY_HOST_TO_DEVICE, upload)
    hand_over(upload, compute)
    aclx.launch(amplify, N, [aclx.view(device + at, ACL_FLOAT, N), aclx.view(gain, ACL_FLOAT, 1)], compute)
    hand_over(compute, download)
    acl.rt.memcpy_async(host + at, SIZE, device + at, SIZE, ACL_MEMCPY_DEVICE_TO_HOST, download)

acl.rt.synchronize_stream(upload)
print("last chunk:", aclx.read(host + at, ACL_FLOAT, 4))
acl.rt.synchronize_stream(download)

acl.rt.destroy_event(ready)
for stream in upload, compute, download:
    acl.rt.destroy_stream(stream)
acl.rt.free_host(host)
acl.rt.free(device)
acl.rt.free(gain)
