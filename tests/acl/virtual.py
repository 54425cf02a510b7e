## a range grows, and a task runs across its mappings
from _virtual import *
eq(rt.mem_get_allocation_granularity(prop(), 0), (G, 0))
base = reserve(32 << 10)
eq(base % G, 0)
fails(107000, rt.memset(base, 1, 0, 1))  ### invalid-pointer
place(base, physical())
fails(107000, rt.memset(base + G - 2, 4, 7, 4), "where no memory is mapped")  ### out-of-bounds
place(base + G, physical())
ok(rt.memset_async(base + G - 2, 4, 7, 4, 0))
ok(rt.synchronize_stream(0))
eq(peek(base + G - 2), [7] * 4)
aclx.read(base, UINT8, 4)  ### uninitialized

## bytes go with the physical memory | --no-check
from _virtual import *
base, first, second = reserve(2), physical(), physical()
place(base, first)
aclx.write(base + 8, UINT8, [1, 2])
ok(rt.unmap_mem(base))
place(base, second)
aclx.write(base + 8, UINT8, [3, 4])
place(base + G, first)
eq(peek(base + G + 8, 2) + peek(base + 8, 2), [1, 2, 3, 4])

## and so does what is known of them
from _virtual import *
base, first = reserve(2), physical()
place(base, first)
aclx.write(base + 8, UINT8, [1, 2])
ok(rt.unmap_mem(base))
fails(107000, rt.memset(base, 1, 0, 1), "was unmapped at line")  ### use-after-free
place(base + G, first)
eq(peek(base + G + 8, 2), [1, 2])
aclx.read(base + G + 8, UINT8, 3)  ### uninitialized
place(base, physical())
aclx.read(base + 8, UINT8, 2)  ### uninitialized

## physical memory counts until it is both freed and unmapped
from _virtual import *
def used(): return start - rt.get_mem_info(1)[0]
start = rt.get_mem_info(1)[0]
base, pages = reserve(8), physical()
place(base, pages)
ok(rt.free_physical(pages))
ok(rt.memset(base, G, 1, G))
eq(used(), G)
fails(107000, rt.free_physical(pages), "was freed at line")
fails(107000, rt.release_mem_address(base))  ### invalid-free
fails(107000, rt.free(base))  ### invalid-free
ok(rt.unmap_mem(base))
eq(used(), 0)
ok(rt.release_mem_address(base))
fails(207001, rt.malloc_physical(1 << 40, prop(), 0))

## only work on the mapping itself is in flight
from _virtual import *
base = reserve(3)
for at in range(3):
    place(base + at * G, physical())
stream, release = stuck_stream()
ok(rt.memset_async(base + G - 1, 2, 0, 2, stream))
ok(rt.unmap_mem(base + 2 * G))
ok(rt.unmap_mem(base + G))  ### free-in-flight
release()
fails(507013, rt.synchronize_stream(stream))

## bad mappings
from _virtual import *
base, pages = reserve(2), physical()
fails(107000, rt.map_mem(base + 4096, G, 0, pages, 0), "multiples")
fails(107000, rt.map_mem(base, 2 * G, 0, pages, 0), "physical memory has")
fails(107000, rt.map_mem(device(G), G, 0, pages, 0), "did not come from")
fails(107000, rt.map_mem(base, G, 0, ok(rt.get_context()), 0), "is a context")
fails(107000, rt.unmap_mem(base), "no mapping")
place(base, pages)
fails(107000, rt.map_mem(base, G, 0, physical(), 0), "was mapped at")
fails(107000, rt.map_mem(base + G, G, 0, physical(1), 0), "device 0")
fails(100000, rt.malloc_physical(G, {}, 0))
fails(107001, rt.malloc_physical(G, prop(9), 0))
fails(100000, rt.reserve_mem_address(0, 0, 0, 0))
fails(207001, rt.reserve_mem_address(1 << 62, 0, 0, 0))

## what is left is a leak
from _virtual import *
base = ok(rt.reserve_mem_address(G, 0, 0, 0))  ### leak
pages = ok(rt.malloc_physical(G, prop(), 0))  ### leak
ok(rt.map_mem(base, G, 0, pages, 0))  ### leak

## a slot has bounds, a life and no values yet
arena = device(256)
first, second = arena, arena + 64
ok(aclx.pool_alloc(first, 64))
ok(aclx.pool_alloc(second, 64))
aclx.read(second, UINT8, 4)  ### uninitialized
ok(rt.memset(arena, 256, 0, 256))
fails(107000, rt.memset(first, 65, 1, 65), "has only 64 bytes")  ### out-of-bounds
fails(107000, aclx.pool_alloc(second + 32, 64))  ### overlap
fails(107000, aclx.pool_alloc(arena + 224, 64))  ### out-of-bounds
fails(107000, aclx.pool_free(second + 1))  ### invalid-free
fails(107000, aclx.pool_free(arena + 128))  ### invalid-free
ok(aclx.pool_free(second))
fails(107000, rt.memset(second, 4, 1, 4))  ### use-after-free
fails(107000, aclx.pool_free(second))  ### invalid-free
ok(aclx.pool_alloc(second, 32))
ok(rt.memset(second, 32, 5, 32))
eq(peek(second), [5] * 4)

## a slot is given back too early
arena = device(128)
ok(aclx.pool_alloc(arena, 64))
ok(aclx.pool_alloc(arena + 64, 64))
ok(rt.memset_async(arena + 64, 64, 1, 64, 0))
ok(aclx.pool_free(arena))
ok(aclx.pool_free(arena + 64))  ### free-in-flight
ok(rt.synchronize_stream(0))
