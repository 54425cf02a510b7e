## a queued run computes from what its input holds when it runs
r, host = Rig(load("affine")), pinned(128)
aclx.write(host, FP32, range(32))
ok(rt.memcpy_async(r.x, 128, host, 128, H2D, 0))
ok(mdl.execute_async(*r.args, 0))
ok(rt.synchronize_stream(0))
eq(aclx.read(r.y, FP32, 32), [2.0 * i + 1 for i in range(32)])

## on the device's own CPU, a model may read the program's memory | --run-mode device
r, x = Rig(load("affine")), bytes(128)
ok(mdl.execute_async(r.model, dataset((util.bytes_to_ptr(x), 128)), r.outputs, 0))  ### portability
ok(rt.synchronize_stream(0))
eq(aclx.read(r.y, FP32, 32), [1.0] * 32)

## from memory, and in place
content = open("affine.om", "rb").read()
r = Rig(ok(mdl.load_from_mem(util.bytes_to_ptr(content), len(content))))  ### leak
del content
for want in (1.0, 3.0, 7.0):
    ok(mdl.execute(r.model, r.inputs, r.inputs))
    eq(aclx.read(r.x, FP32, 32), [want] * 32)

## under each kind of gear
for name, call, gear, n in [
    ("batch", mdl.set_dynamic_batch_size, [2], 64),
    ("size", mdl.set_dynamic_hw_size, [2, 2], 4),
    ("dims", mdl.set_input_dynamic_dims, [{"dimCount": 3, "dims": [3, 5, 4]}], 60),
]:
    r = Rig(load(name))
    aclx.write(r.x, FP32, range(n))
    ok(call(r.model, r.inputs, 1, *gear))
    ok(mdl.execute(*r.args))
    eq(aclx.read(r.y, FP32, n), [2.0 * i + 1 for i in range(n)])

## types change at the edges, and --out_nodes picks the outputs
r = Rig(load("edges"))
eq((mdl.get_input_data_type(r.desc, 0), mdl.get_output_data_type(r.desc, 0), r.size), (FP16, UINT8, 8))
eq(mdl.get_output_name_by_index(r.desc, 0), "Mul_0:0:doubled")
aclx.write(r.x, FP16, [1.75, -3, 200, 8])
ok(mdl.execute(*r.args))
eq(peek(r.y), [3, 0, 255, 16])

## a shape that follows from the inputs' is known at the call, and the run stays queued
r = Rig(load("pool"), 128)
aclx.write(r.x, FP32, [1, 5, 3, 2, 8, 9])
ok(rt.memset(r.y, 128, 0, 128))
shape(r.inputs, [1, 1, 6])
ok(mdl.execute_async(*r.args, 0))
eq(output_shape(r.outputs), [1, 1, 3])
aclx.read(r.y, UINT8, 4)  ### race
ok(rt.synchronize_stream(0))
eq(aclx.read(r.y, FP32, 4), [5.0, 3.0, 9.0, 0.0])

## a shape that depends on the data
r, outputs = Rig(load("nonzero"), 128), dataset((0, 0))
eq((ok(mdl.get_output_dims(r.desc, 0))["dims"], mdl.get_output_size_by_index(r.desc, 0)), ([1, -1], 0))
aclx.write(r.x, FP32, [0, 4, 0, 2])
ok(mdl.execute(r.model, r.inputs, outputs))
found = acl.get_data_buffer_addr(mdl.get_dataset_buffer(outputs, 0))
eq((output_shape(outputs), aclx.read(found, ACL_INT64, 2)), ([1, 2], [1, 3]))
ok(rt.free(found))
ok(rt.memset_async(r.x, 128, 1, 128, 0))
ok(mdl.execute_async(*r.args, 0))
eq(output_shape(r.outputs), [1, 4])
ok(rt.synchronize_stream(0))
eq(aclx.read(r.y, ACL_INT64, 4), [0, 1, 2, 3])
ok(mdl.execute(r.model, r.inputs, dataset((r.y, 8))))  ### out-of-bounds

## an operator that fails is a fault on the device
r = Rig(load("gather"))
aclx.write(r.x, INT32, [99])
ok(mdl.execute_async(*r.args, 0))  ### device-fault
fails(507011, rt.synchronize_stream(0))
said("device-fault", "out of data bounds")

## a source is found by its name, and gets the model's batch and types
r = Rig(load("paired"))
aclx.write(r.x, FP16, range(6))
ok(mdl.execute(*r.args))
eq(aclx.read(r.y, FP16, 6), [1.0, 3.0, 5.0, 7.0, 9.0, 11.0])

## an operator that only the vendor has gives stand-ins
r = Rig(load("vendors"))
ok(mdl.execute(*r.args))  ### stand-in
said("stand-in", "does not have the operator YoloPreDetection")

## a guessed source that does not fit gives stand-ins
ok(mdl.execute(*Rig(load("misfit")).args))  ### stand-in
said("stand-in", 'misfit.onnx cannot be its source: its input "x" is [1,32]')

## a given source wins, for a model in memory too | --model declared.om=affine.onnx --model content.om=affine.onnx
content = open("declared.om", "rb").read()
for model in (load("declared"), ok(mdl.load_from_mem(util.bytes_to_ptr(content), len(content)))):  ### leak
    r = Rig(model)
    ok(mdl.execute(*r.args))
    eq(aclx.read(r.y, FP32, 32), [1.0] * 32)
fails(545001, mdl.load_from_file("content.om"), "affine.onnx cannot be its source")
