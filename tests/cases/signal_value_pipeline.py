# expect: clean
# Each wait follows the write that makes it true, whichever is queued first.
# with: -D MODE=late | -D MODE=early | -D MODE=memset
import acl
rt = acl.rt
a, _ = rt.create_stream(); b, _ = rt.create_stream(); c, _ = rt.create_stream()
x, _ = rt.malloc(128, 0); y, _ = rt.malloc(128, 0); flag, _ = rt.malloc(64, 0)
rt.memset(flag, 64, 0, 64); rt.memset(x, 128, 0, 128)
def produce(i):
    rt.memset_async(x + 64 * i, 64, i, 64, a)
    if MODE == "memset": rt.memset_async(flag, 64, i + 1, 1, a)
    else: rt.value_write(flag, i + 1, 0, a)
def consume(i):
    rt.value_wait(flag, i + 1, 0, b); rt.memcpy_async(y + 64 * i, 64, x + 64 * i, 64, 3, b)
for turn in range(2):
    for step in (consume, produce) if MODE == "early" else (produce, consume):
        step(0); step(1)
    rt.memset_async(flag, 64, 0, 8, b); rt.synchronize_device()
