## runtime calls do not need init | --strict
ok(rt.set_device(0))
ok(rt.free(ok(rt.malloc(64, 0))))

## a second init still counts
ok(acl.init())
fails(100002, acl.init(""))
eq(acl.finalize_reference(), (1, 0))
eq(acl.finalize_reference(), (0, 0))
fails(100037, acl.finalize_reference())
fails(100037, acl.finalize())

## finalize
ok(acl.finalize())
fails(100037, acl.finalize())
ok(acl.init())
ok(acl.finalize())
ok(acl.init())

## finalize_reference needs an init
fails(100037, acl.finalize_reference())

## configuration files
def config(text):
    with open("acl.json", "w") as f:
        f.write(text)
    return "acl.json"
fails(100003, acl.init("absent.json"), "absent.json")
fails(100003, acl.init("."))
fails(100006, acl.init(config("{")))
ok(acl.init(config("{}")))
ok(acl.finalize())
fails(100000, acl.init(config('{"dump": {}}')), "differs")
ok(acl.init(config("{}")))

## a default device | --strict
with open("acl.json", "w") as f:
    f.write('{"defaultDevice": {"default_device": "1"}}')
ok(acl.init("acl.json"))
eq(rt.get_device(), (1, 0))

## versions and names | --product inference
eq(acl.get_soc_name(), "Ascend310P3")
eq(acl.get_version(), (1, 17, 0, 0))
eq(ok(acl.get_cann_version(0))["version"], ok(acl.get_version_str("runtime")))
fails(100000, acl.get_cann_version(8))
eq(acl.get_cann_attribute_list(), ([0, 1, 2], 3, 0))
eq([ok(acl.get_cann_attribute(a)) for a in range(3)], [1, 0, 0])
fails(100000, acl.get_cann_attribute(-1))

## sizes of types
sizes = {-1: 0, 0: 4, 1: 2, 2: 1, 9: 8, 12: 1, 13: 0, 16: 8, 17: 16, 27: 2, 29: 1, 30: 1, 33: 4, 35: 1, 5: 8, 256: 8}
eq({t: acl.data_type_size(t) for t in sizes}, sizes)

## fp16 conversion
inf = float("inf")
for value, bits in [(1, 0x3C00), (-0.0, 0x8000), (2049.0, 0x6800), (2051.0, 0x6802), (6e-8, 1), (65504.0, 0x7BFF),
                    (1e9, 0x7BFF), (inf, 0x7BFF), (-inf, 0xFBFF), (float("nan"), 0x7BFF)]:
    eq(acl.float_to_float16(value), bits)
for bits, value in [(0x3C00, 1.0), (0x13C00, 1.0), (1, 2.0**-24), (0x7C00, 65536.0), (0xFE00, -98304.0)]:
    eq(acl.float16_to_float(bits), value)
raises(TypeError, "value must be a number", acl.float_to_float16, "1")

## data buffers
buffer = acl.create_data_buffer(4096, 2**32 + 5)
eq([acl.get_data_buffer_addr(buffer), acl.get_data_buffer_size(buffer), acl.get_data_buffer_size_v2(buffer)], [4096, 5, 2**32 + 5])
ok(acl.update_data_buffer(buffer, 64, 8))
eq([acl.get_data_buffer_addr(buffer), acl.get_data_buffer_size_v2(buffer)], [64, 8])
ok(acl.destroy_data_buffer(buffer))
fails(100000, acl.destroy_data_buffer(buffer))
fails(100000, acl.destroy_data_buffer(0))
fails(100000, acl.update_data_buffer(buffer, 0, 0))
eq(acl.get_data_buffer_size_v2(0), 0)
raises(ValueError, "was destroyed at line", acl.get_data_buffer_addr, buffer)

## the last error belongs to a thread
eq([acl.get_recent_err_msg(), rt.get_last_error(0)], [None, 0])
rt.set_device(9)  ### failed-call
seen = []
ok(util.stop_thread(ok(util.start_thread(lambda: seen.append(rt.peek_at_last_error(0)), None))))
eq(seen, [0])
eq([rt.peek_at_last_error(0), rt.get_last_error(0), rt.get_last_error(0)], [107001, 107001, 0])
assert "ACL_ERROR_RT_INVALID_DEVICEID" in acl.get_recent_err_msg()
eq(acl.get_recent_err_msg(), None)

## injected failures | --fail acl.rt.malloc:2=207001 --fail acl.rt.free:1=500000
first = ok(rt.malloc(64, 0))
before = rt.get_mem_info(1)
result = rt.malloc(64, 0)  ### failed-call
fails(207001, result, "--fail")
eq([result[0], rt.get_mem_info(1)], [0, before])
ok(rt.malloc(64, 0))  ### leak
fails(500000, rt.free(first))
ok(rt.free(first))

## predeclared names, and a script's own wins
eq([NULL, ACL_MEM_MALLOC_NORMAL_ONLY, NPY_FLOAT32, ACL_SUCCESS], [0, 2, 11, 0])
ACL_FLOAT16 = "mine"
eq(ACL_FLOAT16, "mine")

## the implicit device warns after init
ok(acl.init())
ptr, ret = rt.malloc(64, 0)  ### portability leak
eq(ret, 0)

## None for a reserved pointer
a, b = device(), device()
ok(rt.reduce_async(a, b, 64, SUM, FP32, 0, None))  ### portability
ok(rt.synchronize_stream(0))

## strict mode has no conveniences | --strict
for use in [lambda: NULL, lambda: ACL_FLOAT, lambda: read_file, lambda: write_file]:
    raises(NameError, "not defined", use)
fails(107002, rt.malloc(64, 0))
ok(rt.set_device(0))
raises(TypeError, "reserve must be an int", rt.reduce_async, device(), device(), 64, SUM, FP32, 0, None)

## files
dev = ok(rt.malloc(8, 0))  ### leak
with open("short.bin", "wb") as f:
    f.write(b"abc")
eq(read_file("short.bin", dev, 8), 3)
eq(peek(dev, 8), [97, 98, 99, 0, 0, 0, 0, 0])
eq(read_file("short.bin", dev + 4, 2), 2)
eq(write_file("out.bin", dev, 7), 7)
eq(open("out.bin", "rb").read(), b"abc\0ab\0")
raises(FileNotFoundError, "absent.bin", read_file, "absent.bin", dev, 8)
raises(ValueError, "null", read_file, "short.bin", 0, 8)
raises(ValueError, "size is -1", read_file, "short.bin", dev, -1)
eq(read_file("short.bin", dev, 9), 0)  ### out-of-bounds
eq(write_file("out.bin", dev, 9), 0)  ### out-of-bounds
eq(open("out.bin", "rb").read(), b"abc\0ab\0")
ok(rt.memset_async(dev, 8, 1, 8, 0))  ### leak
write_file("out.bin", dev, 8)  ### race
