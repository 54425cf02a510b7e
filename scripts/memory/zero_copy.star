# aclsh --product jetson-xavier
"""A kernel reads its 2 MiB input eight times. Pinned memory is not cached, so it pays eight times."""
N = 1 << 19
SIZE = 4 * N

def blur(i: int, src: aclx.view, dst: aclx.view) -> None:
    total = 0.0
    for k in range(8):
        total += src[(i + k) % N]
    dst[i] = total / 8

def run(name: str, host: int, src: int) -> None:
    aclx.write(host, ACL_FLOAT, list(range(N)))
    start = aclx.now()
    if name == "copy first":
        acl.rt.memcpy_async(src, SIZE, host, SIZE, ACL_MEMCPY_HOST_TO_DEVICE, 0)
    if name == "unified":
        aclx.attach_async(src, aclx.GLOBAL, 0)
    aclx.launch(blur, N, [aclx.view(src, ACL_FLOAT, N), aclx.view(out, ACL_FLOAT, N)], 0)
    acl.rt.synchronize_device()
    print(f"{name:<11} {(aclx.now() - start) * 1e6:4.0f} us, result {aclx.read(out, ACL_FLOAT, 1)[0]}")

pinned, ret = acl.rt.malloc_host(SIZE)
mapped, ret = acl.rt.host_register(pinned, SIZE, ACL_HOST_REGISTER_MAPPED)
unified, ret = aclx.malloc_managed(SIZE, aclx.HOST)
device, ret = acl.rt.malloc(SIZE, ACL_MEM_MALLOC_HUGE_FIRST)
out, ret = acl.rt.malloc(SIZE, ACL_MEM_MALLOC_HUGE_FIRST)

print("From filled input to finished kernel (modelled times on the cpu back end)")
run("copy first", pinned, device)
run("zero-copy", pinned, mapped)
run("unified", unified, unified)

acl.rt.host_unregister(pinned)
acl.rt.free_host(pinned)
for ptr in unified, device, out:
    acl.rt.free(ptr)
