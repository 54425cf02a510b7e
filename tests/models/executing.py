## a wrong number of buffers
r, more = Rig(quiet(load("affine"))), dataset((device(128), 128), (device(128), 128))
for inputs, outputs in [(dataset(), r.outputs), (more, r.outputs), (r.inputs, dataset()), (r.inputs, more)]:
    fails(500002, mdl.execute(r.model, inputs, outputs), "was given")
fails(100000, mdl.execute(load("range"), dataset(), r.outputs), "has 1 input")
fails(500002, mdl.execute(load("batch"), r.inputs, r.outputs))
said("failed-call", GEAR)

## a buffer that is short by over 64 bytes is refused
r = Rig(quiet(load("affine")))
fails(500002, mdl.execute(r.model, dataset((r.x, 63)), r.outputs))  ### out-of-bounds
fails(500002, mdl.execute(r.model, r.inputs, dataset((r.y, 63))))  ### out-of-bounds
said("out-of-bounds", "output 0 (Add_1:0:y) has 63 bytes, and fp32 [1,32] takes 128")

## one that is short by less passes on a card, and is reported
r, x, y = Rig(quiet(load("affine"))), device(64), device(127)
ok(mdl.execute(r.model, dataset((x, 64)), r.outputs))  ### out-of-bounds
ok(mdl.execute(r.model, r.inputs, dataset((y, 127))))  ### out-of-bounds
eq(peek(y + 123), [7] * 4)

## a buffer that is too large is fine, and its end is left alone
r, x, y = Rig(quiet(load("affine"))), unwritten(256), device(256, 9)
ok(rt.memset(x, 128, 0, 128))
ok(mdl.execute(r.model, dataset((x, 256)), dataset((y, 256))))
eq(peek(y + 126), [7, 7, 9, 9])

## a buffer that claims more than its block has
r = Rig(quiet(load("affine")))
fails(507011, mdl.execute(r.model, dataset((device(32), 128)), r.outputs))  ### out-of-bounds

## a static model keeps to one of the two calls
a, b = Rig(quiet(load("affine"))), Rig(quiet(load("affine")))
ok(mdl.execute(*a.args))
fails(500002, mdl.execute_async(*a.args, 0), "has run through execute")
ok(mdl.execute_async(*b.args, 0))
ok(rt.synchronize_stream(0))
fails(500002, mdl.execute(*b.args), "has run through execute_async")

## host memory and freed memory are faults on the device
r, freed = Rig(quiet(load("affine"))), device(128)
ok(rt.free(freed))
ok(mdl.execute_async(r.model, dataset((pinned(128), 128)), r.outputs, 0))  ### invalid-pointer
fails(507011, rt.synchronize_stream(0))
ok(mdl.execute_async(r.model, r.inputs, dataset((freed, 128)), 0))  ### use-after-free
fails(507011, rt.synchronize_stream(0))

## execute allocates an empty output, and execute_async does not
r, outputs = Rig(quiet(load("affine"))), dataset((0, 0))
ok(mdl.execute(r.model, r.inputs, outputs))
buffer = mdl.get_dataset_buffer(outputs, 0)
eq((peek(acl.get_data_buffer_addr(buffer)), acl.get_data_buffer_size_v2(buffer)), ([7] * 4, 128))
ok(rt.free(acl.get_data_buffer_addr(buffer)))
ok(mdl.execute(r.model, r.inputs, dataset((0, 0))))  ### leak
fails(500002, mdl.execute_async(load("affine"), r.inputs, dataset((0, 0)), 0))  ### out-of-bounds

## an input that was never written
r = Rig(quiet(load("affine")))
ok(mdl.execute(r.model, dataset((unwritten(128), 128)), r.outputs))  ### uninitialized

## datasets, buffers and descriptors may go before the synchronize
r = Rig(quiet(load("affine")))
ok(mdl.execute_async(*r.args, 0))
ok(acl.update_data_buffer(mdl.get_dataset_buffer(r.outputs, 0), 0, 0))
for data in (r.inputs, r.outputs):
    ok(acl.destroy_data_buffer(mdl.get_dataset_buffer(data, 0)))
    ok(mdl.destroy_dataset(data))
ok(mdl.destroy_desc(r.desc))
ok(rt.synchronize_stream(0))
eq(peek(r.y), [7] * 4)

## but not before the call
r = Rig(quiet(load("affine")))
ok(acl.destroy_data_buffer(mdl.get_dataset_buffer(r.inputs, 0)))
fails(100000, mdl.execute(*r.args), "buffer 0 of the input dataset has been destroyed")

## reading an output early, and refilling an input
r = Rig(quiet(load("affine")))
ok(rt.memset(r.y, 128, 1, 128))
ok(mdl.execute_async(*r.args, stream()))
eq(aclx.read(r.y, UINT8, 4), [1] * 4)  ### race
ok(rt.memset(r.x, 128, 2, 128))  ### race
ok(rt.synchronize_device())
eq(peek(r.y), [7] * 4)

## execute waits for no stream
r = Rig(quiet(load("affine")))
ok(rt.memset_async(r.x, 128, 2, 128, 0))
ok(mdl.execute(*r.args))  ### race
ok(rt.synchronize_device())

## freeing an input under a queued run
r = Rig(quiet(load("affine")))
ok(mdl.execute_async(*r.args, 0))
ok(rt.free(r.x))  ### free-in-flight
fails(507011, rt.synchronize_stream(0))

## unloading under a queued run
r = Rig(quiet(load("affine")))
ok(mdl.execute_async(*r.args, 0))
ok(mdl.unload(r.model))  ### free-in-flight
fails(507011, rt.synchronize_stream(0))

## freeing a model's own blocks under a queued run
work, weights, _ = mdl.query_size("affine.om")
a, b = unwritten(work), unwritten(weights)
r = Rig(quiet(ok(mdl.load_from_file_with_mem("affine.om", a, work, b, weights))))
ok(mdl.execute_async(*r.args, 0))
ok(rt.free(a))  ### free-in-flight
ok(rt.free(b))  ### free-in-flight
fails(507011, rt.synchronize_stream(0))
ok(mdl.unload(r.model))

## one model on two streams
model = quiet(load("affine"))
a, b = Rig(model), Rig(model)
ok(mdl.execute_async(*a.args, stream()))
ok(mdl.execute_async(*b.args, stream()))  ### race
said("race", "load it once for each stream")
ok(rt.synchronize_device())

## one model on two streams in order, and two loads of one file
model, s, t = quiet(load("affine")), stream(), stream()
a, b, c, event = Rig(model), Rig(model), Rig(quiet(load("affine"))), ok(rt.create_event())
ok(mdl.execute_async(*a.args, s))
ok(mdl.execute_async(*c.args, t))
ok(rt.record_event(event, s))
ok(rt.stream_wait_event(t, event))
ok(mdl.execute_async(*b.args, t))
ok(rt.synchronize_device())
ok(rt.destroy_event(event))

## two models that share a work block must take turns
work, s = mdl.query_size("affine.om")[0], stream()
block = unwritten(work)
a, b = [Rig(quiet(ok(mdl.load_from_file_with_mem("affine.om", block, work, 0, 0)))) for _ in "ab"]  ### leak
ok(mdl.execute_async(*a.args, s))
ok(mdl.execute_async(*b.args, s))
ok(mdl.execute_async(*a.args, s))
ok(rt.synchronize_stream(s))
ok(mdl.execute_async(*a.args, s))
ok(mdl.execute_async(*b.args, stream()))  ### race
ok(rt.synchronize_device())

## stand-ins are zeros, and are reported once for each model
a, b = Rig(load("declared")), Rig(load("declared"))
ok(rt.memset(a.y, 128, 1, 128))
ok(mdl.execute(*a.args))  ### stand-in
ok(mdl.execute(*a.args))
ok(mdl.execute(*b.args))  ### stand-in
eq(peek(a.y, 128), [0] * 128)
said("stand-in", "--model declared.om=SOURCE.onnx")

## declared content is no stand-in
r = Rig(load("content"))
ok(mdl.execute(*r.args))
eq(aclx.read(r.y, FP32, 2), [0.25, 0.75])

## chosen outputs hold from the call on, until they are undone
import numpy as np
r = Rig(load("content"))
second = dataset((device(8), 8))
aclx.model_outputs(r.model, [np.array([3, 4], dtype=np.float32)])
ok(mdl.execute_async(*r.args, 0))
aclx.model_outputs(r.model, None)
ok(mdl.execute_async(r.model, r.inputs, second, 0))
ok(rt.synchronize_stream(0))
eq(aclx.read(r.y, FP32, 2), [3.0, 4.0])
eq(aclx.read(acl.get_data_buffer_addr(mdl.get_dataset_buffer(second, 0)), FP32, 2), [0.25, 0.75])
raises(ValueError, "takes 8 bytes, but was given 4", aclx.model_outputs, r.model, [floats(1)])
raises(ValueError, "has 1 output", aclx.model_outputs, r.model, [])
raises(ValueError, "no model has the id 9", aclx.model_outputs, 9, None)
raises(TypeError, "bytes", aclx.model_outputs, r.model, ["text"])

## execute_v2 follows its stream
r, config, s = Rig(quiet(load("affine"))), mdl.create_exec_config_handle(), stream()
fails(100000, mdl.execute_v2(*r.args, s, 0))
ok(rt.memset_async(r.x, 128, 2, 128, s))
ok(mdl.execute_v2(*r.args, s, config))
eq(peek(r.y), [7] * 4)
stuck, free = stuck_stream()
ok(mdl.set_exec_config_opt(config, ACL_MDL_STREAM_SYNC_TIMEOUT, 5))
fails(507046, mdl.execute_v2(*r.args, stuck, config))
free()
ok(rt.synchronize_device())
ok(mdl.destroy_exec_config_handle(config))
