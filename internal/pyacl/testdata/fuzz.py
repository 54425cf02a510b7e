"""The world in which FuzzCalls makes its calls. Most arguments are plausible, so
that sequences reach deep states, and the rest are as wrong as possible."""
import numpy as np

WILD = [0, 1, -1, 3, 99, 0xDEADBEEF, 2**31 - 1, 2**31, 1 << 40, 2**62, 2**63 - 1, 2**63, 2**200, None, 1.5, "8", (64, 0), True]


def kernel(i, out, step):
    out[i] = out[i * step] + 1


def mirror(i, dst, src):
    aclx.copy_async(dst, src)


def serve(data=None):
    acl.rt.set_device(0)
    for _ in range(3):
        acl.rt.process_report(5)


def callback(data=None):
    acl.rt.free(pools["ptr"][-1])
    acl.rt.synchronize_stream(pools["stream"][-1])


array = np.arange(256, dtype=np.uint8)
pools = {
    "ptr": [acl.rt.malloc(256, 0)[0], acl.rt.malloc(4096, 0)[0], acl.rt.malloc_host(256)[0], aclx.malloc_managed(256, 1)[0]],
    "stream": [0, acl.rt.create_stream()[0], acl.rt.create_stream()[0]],
    "event": [acl.rt.create_event()[0], acl.rt.create_event_with_flag(9)[0], acl.rt.create_event_ex_with_flag(1)[0]],
    "notify": [acl.rt.create_notify(0)[0]],
    "context": [acl.rt.get_context()[0]],
    "thread_id": [1],  # the main thread
    "data_buffer": [0],
    "size": [64, 256, 64, 8, 4, 1, 4096],
    "kind": [4, 4, 1, 2, 3, 10, 11, 12],
    "timeout": [1, 5, -1],
    "fn": [kernel, mirror, serve, callback],
    "data": [bytes(256), b""],
    "array": [array, array[::-2]],
    "values": [[1, 2, 3], range(64)],
    "shape": [(4,), (8, 8), ()],
    "cfg": [{}],
    "dict": [{"failureMode": 1, "userCustomTag": 7}],
    "small": [0, 0, 1, 1, 2, 3],
}
pools["notifies"] = [pools["notify"]]
POOL_OF = {"dst": "ptr", "src": "ptr", "contiguous_array": "array"}
POOL_OF.update(dict.fromkeys(["count", "dest_max", "max_count", "dpitch", "spitch", "width", "height", "n"], "size"))


def pool(name):
    name = POOL_OF.get(name, name)
    return pools.get(name) or pools.get(name.rpartition("_")[2])


def argument(name, n):
    if n >= 256 - len(WILD):
        return WILD[255 - n]
    if name == "args":
        views = [aclx.view(argument("ptr", n + i), n % 4, 16) for i in range(2)]
        return views if n % 3 == 0 else [views[0], n % 3]
    choices = pool(name) or pools["small"]
    value = choices[n % len(choices)]
    return value + (n % 5) * 16 if choices is pools["ptr"] and n > 180 else value


def call(fn, results, arguments):
    try:
        values = fn(*[argument(name, n) for name, n in arguments])
        for name, value in zip(results, values if len(results) > 1 else [values]):
            if pool(name) and name != "size" and value is not None:
                pool(name).append(value)
        last = pools["array"][-1]
        if last.size and last.ndim == 1:
            last[0] = last[-1]
    except (TypeError, ValueError, OverflowError, RuntimeError, MemoryError, OSError):
        pass
