# aclsh --product jetson-xavier
"""Three kernels between two managed buffers. Any stream will do, if the attaches are on it too."""
N = 1 << 18

def step(i: int, src: aclx.view, dst: aclx.view) -> None:
    dst[i] = 2 * src[i] + 1

def run(name: str, stream: int) -> None:
    image, ret = aclx.malloc_managed(4 * N, aclx.HOST)
    result, ret = aclx.malloc_managed(4 * N, aclx.GLOBAL)
    between = [acl.rt.malloc(4 * N, ACL_MEM_MALLOC_HUGE_FIRST)[0] for _ in range(2)]
    stages = [aclx.view(ptr, ACL_INT32, N) for ptr in [image, *between, result]]
    aclx.write(image, ACL_INT32, list(range(N)))

    start = aclx.now()
    aclx.attach_async(image, aclx.GLOBAL, stream)
    for src, dst in zip(stages, stages[1:]):
        aclx.launch(step, N, [src, dst], stream)
    aclx.attach_async(result, aclx.HOST, stream)
    acl.rt.synchronize_stream(stream)
    print(f"{name:<15} {(aclx.now() - start) * 1e6:4.0f} us, result {aclx.read(result, ACL_INT32, 4)}")
    for ptr in [image, *between, result]:
        acl.rt.free(ptr)

print("The pipeline (modelled times on the cpu back end)")
run("stream 0", 0)
other, ret = acl.rt.create_stream()
run("another stream", other)
acl.rt.destroy_stream(other)
