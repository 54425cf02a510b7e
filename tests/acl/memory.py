## allocation
eq([rt.malloc(0, 0), rt.malloc_host(0), acl.media.dvpp_malloc(0)], [(0, 100000)] * 3)  ### failed-call
for ptr in [rt.malloc(1, 12345), rt.malloc_cached(1, 0), rt.malloc_align32(1, 0), rt.malloc_with_cfg(1, 0, {})]:
    eq(ok(ptr) % 64, 0)
    ok(rt.free(ptr[0]))
ok(rt.free_host(ok(rt.malloc_host_with_cfg(1, {}))))
raises(TypeError, "cfg must be a dict", rt.malloc_with_cfg, 1, 0, None)
free, total, ret = rt.get_mem_info(1)
ok(rt.malloc(1 << 20, 0))  ### leak
assert free - rt.get_mem_info(1)[0] >= 1 << 20 and free <= total

## bad frees
fails(100000, rt.free(0))
fails(100000, rt.free_host(0))
dev = device()
fails(107000, rt.free(dev + 8))  ### invalid-free
fails(107000, rt.free_host(dev))  ### invalid-free
ok(rt.free(dev))
fails(107000, rt.free(dev))  ### invalid-free
rt.free(pinned())  ### invalid-free

## free of an unknown address
fails(107000, rt.free(0xDEADBEEF))  ### invalid-free

## media memory has its own free
media = ok(acl.media.dvpp_malloc(64))
ok(rt.memcpy(media, 64, device(64, 4), 64, D2D))
eq(peek(media), [4] * 4)
ok(acl.media.dvpp_free(media))
acl.media.dvpp_free(pinned())  ### invalid-free failed-call

## the two frees of device memory take each other's blocks, as on a card
media = ok(acl.media.dvpp_malloc(64))
ok(rt.free(media))  ### invalid-free
fails(107000, acl.media.dvpp_free(media), "already freed")  ### invalid-free
ok(acl.media.dvpp_free(device()))  ### invalid-free

## free does not wait
dev = device()
ok(rt.memset_async(dev, 64, 1, 64, 0))  ### leak
ok(rt.free(dev))  ### free-in-flight

## null and count
a, b = device(), device()
for call, tail in [(rt.memcpy, (D2D,)), (rt.memcpy_async, (D2D, 0)), (rt.memcpy_async_with_condition, (D2D, 0))]:
    fails(100000, call(0, 64, b, 64, *tail))
    fails(100000, call(a, 64, 0, 64, *tail))
    fails(107000, call(a, 63, b, 64, *tail))
    ok(call(0, 0, 0, 0, *tail))
    ok(call(a, 64, a, 64, *tail))
for call, tail in [(rt.memset, ()), (rt.memset_async, (0,))]:
    fails(100000, call(0, 64, 0, 64, *tail))
    fails(107000, call(a, 63, 0, 64, *tail))
    ok(call(0, 0, 0, 0, *tail))
ok(rt.synchronize_stream(0))

## the order of memcpy's checks | --strict
ok(rt.memcpy(0, 0, 0, 0, 99))
fails(100000, rt.memcpy(0, 1, 64, 2, 99), "null")
fails(100000, rt.memcpy(128, 1, 64, 2, 99), "kind")
fails(107000, rt.memcpy(64, 1, 64, 2, D2D))
ok(rt.memcpy(64, 2, 64, 2, D2D))
fails(107002, rt.memcpy(128, 2, 64, 2, D2D))

## kinds
dev, host, data = device(64, 7), pinned(), bytes(64)
for kind in [-1, 6, 99]:
    fails(100000, rt.memcpy(host, 64, dev, 64, kind))
    fails(100000, rt.memcpy_async(host, 64, dev, 64, kind, 0))
ok(rt.memcpy(host, 64, dev, 2, H2D))  ### kind-mismatch
eq(peek(host), [7, 7, 0, 0])
ok(rt.memcpy_async(host, 64, dev, 3, H2D, 0))  ### kind-mismatch
ok(rt.synchronize_stream(0))
eq(peek(host), [7, 7, 7, 0])
ok(rt.memcpy(host, 64, dev, 4, ACL_MEMCPY_DEFAULT))
fails(107000, rt.memcpy_async(util.bytes_to_ptr(data), 64, dev, 64, H2D, 0))  ### kind-mismatch
fails(207000, rt.memcpy_async(host, 64, pinned(), 64, H2H, 0))

## a queued overrun fails the call or the next synchronize
small, large = device(64), device(128)
ret = rt.memcpy_async(small, 128, large, 128, D2D, 0)  ### out-of-bounds failed-call
assert ret != 0 or rt.synchronize_stream(0) == 507013
ok(rt.synchronize_stream(0))

## a queued copy with a pageable end blocks
dev, data = device(), bytes(4)
ok(rt.memset_async(dev, 64, 0x141, 64, 0))
ok(rt.memcpy_async(util.bytes_to_ptr(data), 4, dev, 4, D2H, 0))
eq(data, b"AAAA")

## two dimensions
dev, host = device(), pinned()
aclx.write(host, UINT8, range(64))
fails(100000, rt.memcpy2d(dev, 2, host, 8, 3, 2, H2D))
fails(100000, rt.memcpy2d(dev, 8, host, 2, 3, 2, H2D))
fails(100000, rt.memcpy2d(dev, 8, host, 8, 3, 2, 0))
ok(rt.memcpy2d(dev, 3, host, 8, 2, 2, H2D))
eq(peek(dev, 6), [0, 1, 0, 8, 9, 0])
ok(rt.memcpy2d_async(host, 2, dev, 3, 2, 2, D2H, 0))
ok(rt.synchronize_stream(0))
eq(peek(host, 5), [0, 1, 8, 9, 4])

## memset of pageable memory
data = bytes(4)
ok(rt.memset(util.bytes_to_ptr(data), 4, 1, 2))  ### portability
eq(data, b"\1\1\0\0")

## attributes
data = bytes(8)
managed = ok(aclx.malloc_managed(64, aclx.GLOBAL))  ### leak
ok(rt.set_device(1))
where = [ok(rt.pointer_get_attributes(p))["location"] for p in [pinned(), device() + 8, util.bytes_to_ptr(data), managed]]
eq([w["type"] for w in where], [0, 1, 2, 3])
eq(where[1]["id"], 1)

## registered memory has two addresses
data = bytes(4096)
ptr = util.bytes_to_ptr(data)
fails(507911, rt.host_get_device_pointer(ptr, 0))
fails(207000, rt.host_register(ptr, 4096, 1))
mapped = ok(rt.host_register(ptr, 4096, 0))
fails(507910, rt.host_register_v2(ptr, 4096, ACL_HOST_REG_MAPPED))
eq(rt.host_get_device_pointer(ptr, 0), (mapped, 0))
ok(rt.memset_async(mapped, 4096, 1, 4096, 0))
data[0]  ### race
ok(rt.synchronize_stream(0))
eq(data[0], 1)
ok(rt.host_unregister(ptr))
fails(507911, rt.host_unregister(ptr))

## flush checks its range
dev = device()
ok(rt.mem_flush(dev, 64))
fails(100000, rt.mem_invalidate(dev, 0))
fails(None, rt.mem_invalidate(dev, 65))  ### out-of-bounds

## dropped objects give their memory back in time
class Block:
    def __init__(self, size):
        self.ptr = ok(rt.malloc(size, 0))

    def __del__(self):
        ok(rt.free(self.ptr))

ok(rt.set_device(0))
before = rt.get_mem_info(1)
for _ in range(3):
    blocks = [Block(40 << 30)]
    blocks.clear()
eq(rt.get_mem_info(1), before)
[Block(64)].clear()
ok(rt.reset_device(0))
eq(aclx.findings(), [])
