"""Random tasks on three streams and every kind of memory, each ordered after the last use of its blocks."""

rt, SIZE, state = acl.rt, 2048, 1


def below(n):
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return (state >> 33) % n


def checksum(block):
    return sum(i * word for i, word in enumerate(aclx.read(block, ACL_INT32, SIZE // 4), 1))


def mix(i, dst, src, k):
    dst[i] = (src[len(src) - 1 - i] * k) // 7 % 100003 - dst[i] % -5


def after_last_use(stream, *chosen):
    for block in chosen:
        rt.stream_wait_event(stream, used[block])


streams = [0, rt.create_stream()[0], rt.create_stream()[0]]
on_device = [rt.malloc(SIZE, 0)[0] for _ in range(3)] + [aclx.malloc_managed(SIZE, aclx.GLOBAL)[0]]
host, _ = rt.malloc_host(SIZE)
blocks = on_device + [host]
used = {block: rt.create_event_ex_with_flag(ACL_EVENT_SYNC)[0] for block in blocks}
for block in blocks:
    aclx.write(block, ACL_UINT8, [below(256) for _ in range(SIZE)])
    rt.record_event(used[block], 0)

for step in range(400):
    stream, to, n, what = streams[below(3)], below(4), 4 + 4 * below(200), below(6)
    dst, src = on_device[to], on_device[(to + 1 + below(3)) % 4]
    if what == 0:
        dst, src = (dst, host) if below(2) else (host, src)
    after_last_use(stream, dst, src)
    d, s = dst + 64 * below(8), src + 64 * below(8)
    if what <= 1:
        rt.memcpy_async(d, n, s, n, ACL_MEMCPY_DEFAULT, stream)
    elif what == 2:
        rt.memset_async(d + 1, n, step, n // 8 + 1, stream)
    elif what == 3:
        aclx.launch(mix, n // 4, (aclx.view(d, ACL_INT32, n // 4), aclx.view(s + 4, ACL_INT32, n // 4), step - 200), stream)
    else:
        dtype = [ACL_INT8, ACL_INT16, ACL_INT32, ACL_FLOAT16, ACL_BF16, ACL_FLOAT][below(6)]
        for _ in range(1 if below(10) else 40):
            rt.reduce_async(d + 4 * below(9), s + 4 * below(9), n, 10 + below(100) // 98, dtype, stream, 0)
    for block in dst, src:
        rt.record_event(used[block], stream)
    if step % 20 == 19:
        rt.synchronize_event(used[dst])
        print(step, checksum(dst))

rt.synchronize_device()
for block in blocks:
    print(checksum(block))
    rt.destroy_event(used[block])
    (rt.free_host if block == host else rt.free)(block)
for stream in streams[1:]:
    rt.destroy_stream(stream)
