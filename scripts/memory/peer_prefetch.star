"""A kernel may read another device's memory, but fetching the next chunk meanwhile is faster."""
N, CHUNKS, PASSES = 1 << 17, 4, 4
SIZE = 4 * N

def smooth(i: int, src: aclx.view, dst: aclx.view) -> None:
    total = 0
    for k in range(PASSES):
        total += src[(i + k) % N]
    dst[i] = total

def run(name: str, prefetch: bool) -> None:
    start = aclx.now()
    for offset in range(0, CHUNKS * SIZE, SIZE):
        src = remote + offset
        if prefetch:
            acl.rt.memcpy_async(local + offset, SIZE, src, SIZE, ACL_MEMCPY_DEVICE_TO_DEVICE, fetch)
            acl.rt.record_event(arrived, fetch)
            acl.rt.stream_wait_event(0, arrived)
            src = local + offset
        aclx.launch(smooth, N, [aclx.view(src, ACL_INT32, N), aclx.view(out, ACL_INT32, N)], 0)
    acl.rt.synchronize_stream(0)
    print(f"{name:<13} {(aclx.now() - start) * 1e6:4.0f} us, result {aclx.read(out, ACL_INT32, 1)[0]}")

acl.rt.set_device(1)
acl.rt.device_enable_peer_access(0, 0)
remote, ret = acl.rt.malloc(CHUNKS * SIZE, ACL_MEM_MALLOC_HUGE_FIRST_P2P)
aclx.write(remote, ACL_INT32, [7] * (CHUNKS * N))
acl.rt.set_device(0)
acl.rt.device_enable_peer_access(1, 0)
local, ret = acl.rt.malloc(CHUNKS * SIZE, ACL_MEM_MALLOC_HUGE_FIRST_P2P)
out, ret = acl.rt.malloc(SIZE, ACL_MEM_MALLOC_HUGE_FIRST)
fetch, ret = acl.rt.create_stream()
arrived, ret = acl.rt.create_event_ex_with_flag(ACL_EVENT_SYNC)

print("Device 0 works on 2 MiB that device 1 holds (modelled times on the cpu back end)")
run("remote reads", prefetch=False)
run("prefetch", prefetch=True)

acl.rt.destroy_event(arrived)
acl.rt.destroy_stream(fetch)
for ptr in remote, local, out:
    acl.rt.free(ptr)
