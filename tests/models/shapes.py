## what a model with gears says of itself
desc = describe(load("batch"))
eq(mdl.get_input_index_by_name(desc, GEAR), (1, 0))
eq((ok(mdl.get_input_dims(desc, 1))["dims"], mdl.get_input_data_type(desc, 1), mdl.get_input_format(desc, 1)), ([1], INT32, 2))
eq((ok(mdl.get_input_dims(desc, 0))["dims"], ok(mdl.get_output_dims(desc, 0))["dims"]), ([-1, 32], [4, 32]))
eq([ok(mdl.get_output_dims(describe(load(name)), 0))["dims"] for name in ("size", "dims")], [[1, 1, 4, 6], [3, 5, 4]])
eq((mdl.get_input_size_by_index(desc, 0), mdl.get_output_size_by_index(desc, 0)), (512, 512))
eq(ok(mdl.get_dynamic_batch(desc)), {"batchCount": 3, "batch": [1, 2, 4]})
eq(ok(mdl.get_input_dims_range(desc, 0)), {"rangeCount": 0, "range": []})
eq(ok(mdl.get_dynamic_hw(describe(load("size")), -1)), {"hwCount": 2, "hw": [[2, 2], [4, 6]]})
desc = describe(load("dims"))
eq(mdl.get_input_dynamic_gear_count(desc, -1), (2, 0))
eq([d["dims"] for d in ok(mdl.get_input_dynamic_dims(desc, -1, 2))], [[1, 5, 2], [3, 5, 4]])
fails(100000, mdl.get_input_dynamic_gear_count(desc, 0))
fails(100000, mdl.get_input_dynamic_dims(desc, -1, 1))
eq(mdl.get_input_dynamic_dims(desc, -1, 4097), (None, 100000))  ### failed-call

## asking a plain model for an added input is a question, not a mistake
desc = describe(load("affine"))
eq([mdl.get_input_index_by_name(desc, name) for name in (GEAR, "ascend_dynamic_aipp_data")], [(0, 100000)] * 2)

## setting a gear writes its buffer, and sets the current dims
r = Rig(load("batch"))
ok(mdl.set_dynamic_batch_size(r.model, r.inputs, 1, 2))
eq((aclx.read(r.gear, INT32, 1), ok(mdl.get_cur_output_dims(r.desc, 0))["dims"]), ([2], [2, 32]))
r = Rig(load("size"))
ok(mdl.set_dynamic_hw_size(r.model, r.inputs, 1, 4, 6))
eq((aclx.read(r.gear, INT32, 2), ok(mdl.get_cur_output_dims(r.desc, 0))["dims"]), ([4, 6], [1, 1, 4, 6]))
r = Rig(load("dims"))
ok(mdl.set_input_dynamic_dims(r.model, r.inputs, 1, {"dimCount": 3, "dims": [1, 5, 2]}))
eq((aclx.read(r.gear, INT32, 2), ok(mdl.get_cur_output_dims(r.desc, 0))["dims"]), ([1, 2], [1, 5, 2]))
raises(TypeError, "dimCount", mdl.set_input_dynamic_dims, r.model, r.inputs, 1, {"dims": [1]})

## values that are no gears
r, hw = Rig(load("batch")), Rig(load("size"))
fails(145013, mdl.set_dynamic_batch_size(r.model, r.inputs, 1, 3))
said("failed-call", "use one of [1] [2] [4]")
fails(145013, mdl.set_dynamic_hw_size(hw.model, hw.inputs, 1, 6, 4))
fails(145013, mdl.set_dynamic_hw_size(r.model, r.inputs, 1, 2, 2), "no image size gears")
fails(145013, mdl.set_dynamic_batch_size(load("affine"), r.inputs, 1, 1), "no batch size gears")
fails(100000, mdl.set_dynamic_batch_size(r.model, r.inputs, 1, 0))
fails(100000, mdl.set_dynamic_batch_size(r.model, r.inputs, 2, 1), "the dataset has 2 buffers")
fails(100000, mdl.set_dynamic_batch_size(r.model, 0, 1, 1))

## a gear's buffer that is too small
r = Rig(load("size"))
fails(145012, mdl.set_dynamic_hw_size(r.model, dataset((r.x, r.size), (r.gear, 4)), 1, 2, 2))
fails(145011, mdl.set_dynamic_hw_size(r.model, dataset((r.x, r.size), (0, 8)), 1, 2, 2))

## a gear uses only its own part of each buffer
r, x = Rig(quiet(load("batch"))), unwritten(512)
ok(rt.memset(x, 128, 0, 128))
inputs = dataset((x, 512), (r.gear, 4))
ok(mdl.set_dynamic_batch_size(r.model, inputs, 1, 1))
ok(mdl.execute(r.model, inputs, r.outputs))
eq(peek(r.y + 124), [7] * 4)
aclx.read(r.y + 128, UINT8, 4)  ### uninitialized

## a batch may be filled in part, with whole items from its start
r = Rig(quiet(load("batch")))
ok(mdl.set_dynamic_batch_size(r.model, r.inputs, 1, 4))


def filled(start, size):
    x = unwritten(512)
    ok(rt.memset(x + start, size, 0, size))
    return dataset((x, 512), (r.gear, 4))


ok(mdl.execute(r.model, filled(0, 384), r.outputs))
ok(mdl.execute(r.model, filled(0, 380), r.outputs))  ### uninitialized
ok(mdl.execute(r.model, filled(128, 384), r.outputs))  ### uninitialized

## once a gear is set, a card checks no size
r = Rig(quiet(load("batch")))
inputs, outputs = dataset((device(128), 128), (r.gear, 4)), dataset((device(128), 128))
ok(mdl.set_dynamic_batch_size(r.model, inputs, 1, 1))
ok(mdl.execute(r.model, inputs, outputs))
ok(mdl.set_dynamic_batch_size(r.model, inputs, 1, 4))
ok(mdl.execute(r.model, inputs, outputs))  ### out-of-bounds
said("out-of-bounds", "has 128 bytes, and fp32 [4,32] takes 512")

## a gear that was never set
a, b, c = [Rig(quiet(load("batch"))) for _ in "abc"]
ok(mdl.execute(*a.args))  ### uninitialized
said("uninitialized", "set_dynamic_batch_size")
ok(rt.memset(b.gear, 4, 0, 4))
ok(mdl.execute(*b.args))  ### uninitialized
ok(rt.memset_async(c.x, c.size, 0, c.size, 0))
ok(mdl.execute_async(*c.args, 0))  ### uninitialized
ok(rt.synchronize_stream(0))

## with no gear set, a card wants room for the largest
r = Rig(quiet(load("batch")))
fails(500002, mdl.execute(r.model, dataset((r.x, 128), (r.gear, 4)), r.outputs))  ### out-of-bounds uninitialized

## setting a gear under a queued run
r = Rig(quiet(load("batch")))
ok(mdl.set_dynamic_batch_size(r.model, r.inputs, 1, 1))
ok(mdl.execute_async(*r.args, 0))
ok(mdl.set_dynamic_batch_size(r.model, r.inputs, 1, 4))  ### race
ok(rt.synchronize_stream(0))

## a queued copy may bring the gear
r, host = Rig(quiet(load("batch"))), pinned()
ok(rt.memset(r.y, 512, 1, 512))
aclx.write(host, INT32, [2])
ok(rt.memcpy_async(r.gear, 4, host, 4, H2D, 0))
ok(mdl.execute_async(*r.args, 0))
ok(rt.synchronize_stream(0))
eq(peek(r.y + 254), [7, 7, 1, 1])

## what a dynamic-shape model says of itself
desc, endless = describe(load("range")), describe(load("open"))
eq((mdl.get_num_inputs(desc), ok(mdl.get_input_dims(desc, 0))["dims"]), (1, [-1, 4]))
eq((mdl.get_input_size_by_index(desc, 0), mdl.get_output_size_by_index(desc, 0)), (128, 128))
eq((mdl.get_input_size_by_index(endless, 0), mdl.get_output_size_by_index(endless, 0)), (0, 0))
eq(ok(mdl.get_input_dims_range(desc, 0)), {"rangeCount": 2, "range": [[2, 8], [4, 4]]})
eq(ok(mdl.get_input_dims_range(endless, 0))["range"][0][1], -1)
fails(200001, mdl.get_cur_output_dims(desc, 0))

## shapes outside the range
r = Rig(quiet(load("range")))
fails(100000, mdl.execute(*r.args), "no fixed dims")
for dims, why in [([9, 4], "from 2 to 8"), ([1, 4], "from 2 to 8"), ([2, 3], "must be 4"), ([8], "it is [-1,4]")]:
    shape(r.inputs, dims)
    fails(100000, mdl.execute(*r.args), why)
fails(100000, mdl.set_dataset_tensor_desc(r.inputs, 0, 1))

## each execution describes its outputs, and both calls may be used
r = Rig(quiet(load("range")))
eq(mdl.get_dataset_tensor_desc(r.outputs, 0), 0)
shape(r.inputs, [3, 4])
ok(mdl.execute(*r.args))
eq((output_shape(r.outputs), acl.get_tensor_desc_size(mdl.get_dataset_tensor_desc(r.outputs, 0))), ([3, 4], 48))
shape(r.inputs, [5, 4])
ok(mdl.execute_async(*r.args, 0))
shape(r.inputs, [8, 4])
eq(output_shape(r.outputs), [5, 4])
ok(rt.synchronize_stream(0))
aclx.read(r.y + 80, UINT8, 4)  ### uninitialized
acl.destroy_tensor_desc(mdl.get_dataset_tensor_desc(r.outputs, 0))  ### invalid-free

## the length of a chosen output tells its shape
r = Rig(quiet(load("unknown"), 24), 128)
ok(mdl.execute(*r.args))
eq(output_shape(r.outputs), [3, 2])

## tensor descriptors
desc = acl.create_tensor_desc(FP16, [2, 3], 0)
eq([f(desc) for f in (acl.get_tensor_desc_type, acl.get_tensor_desc_format, acl.get_tensor_desc_num_dims)], [FP16, 0, 2])
eq((acl.get_tensor_desc_size(desc), acl.get_tensor_desc_element_count(desc)), (12, 6))
eq((acl.get_tensor_desc_dim(desc, 1), acl.get_tensor_desc_dim(desc, 2), acl.get_tensor_desc_dim_range(desc, 0, 2)), (3, -1, ([2, 2], 0)))
fails(100000, acl.get_tensor_desc_dim_v2(desc, 2), "has 2 dimensions")
acl.set_tensor_desc_name(desc, "x")
ok(acl.set_tensor_shape(desc, [6]))
eq((acl.get_tensor_desc_name(desc), acl.get_tensor_desc_num_dims(desc)), ("x", 2))
ok(acl.set_tensor_origin_shape(desc, [-1]))
ok(acl.set_tensor_origin_format(desc, 2))
ok(acl.set_tensor_shape_range(desc, [[1, 9]]))
eq((acl.get_tensor_desc_size(desc), acl.get_tensor_desc_format(desc), acl.get_tensor_desc_dim_range(desc, 0, 2)), (0, 2, ([1, 9], 0)))
fails(100000, acl.set_tensor_shape_range(desc, [[1, 9], [1, 9]]))
raises(TypeError, "must be a list", acl.create_tensor_desc, FP16, (2, 3), 0)
acl.destroy_tensor_desc(desc)
raises(ValueError, "was destroyed", acl.get_tensor_desc_size, desc)
