## a missing file
fails(145002, mdl.load_from_file("absent.om"), "absent.om")
eq(mdl.load_from_file("absent.om"), (0, 145002))  ### failed-call
said("failed-call", "aclsh model declare")
fails(145002, mdl.query_size("absent.om"))
fails(145002, mdl.load_from_file("."), "not a regular file")
open("new.onnx", "w").close()
fails(145002, mdl.load_from_file("new.om"))
said("failed-call", "aclsh atc --framework=5 --model=new.onnx --output=new")

## a short file, a wrong magic and a wrong length
good = open("affine.om", "rb").read()
for content, why in [(good[:255], "cut short"), (b"DOMI" + good[4:], "IMOD"), (good[:-1], "cut short"), (good + b"\0", "too long")]:
    with open("bad.om", "wb") as f:
        f.write(content)
    fails(145006, mdl.load_from_file("bad.om"), why)
    fails(145006, mdl.load_from_mem(util.bytes_to_ptr(content), len(content)), why)
fails(145006, mdl.load_from_file("affine.onnx"), "looks like an ONNX file")
fails(100000, mdl.load_from_mem(0, 100))

## static ids count from 1, dynamic ones from 2**31, and none is used again
eq([load("affine"), load("range"), load("batch"), load("open")], [1, 2**31, 2, 2**31 + 1])
ok(mdl.unload(2))
eq(load("affine"), 3)

## a model in memory, which can be freed at once
content = open("affine.om", "rb").read()
host = ok(rt.malloc_host(len(content)))
ok(rt.memcpy(host, len(content), util.bytes_to_ptr(content), len(content), H2H))
eq(mdl.query_size_from_mem(host, len(content)), mdl.query_size("affine.om"))
model, desc = ok(mdl.load_from_mem(host, len(content))), mdl.create_desc()
ok(mdl.get_desc_from_mem(desc, host, len(content)))
ok(rt.free_host(host))
eq(mdl.get_input_size_by_index(desc, 0), 128)
ok(mdl.execute(*Rig(quiet(model)).args))
ok(mdl.unload(model))
ok(mdl.destroy_desc(desc))

## the host cannot load a model from device memory
fails(None, mdl.load_from_mem(device(512), 512))  ### invalid-pointer

## blocks that are too small
work, weights, _ = mdl.query_size("affine.om")
a, b = unwritten(work), unwritten(weights)
fails(145000, mdl.load_from_file_with_mem("affine.om", a, work - 1, b, weights), "work block")
fails(145000, mdl.load_from_file_with_mem("affine.om", a, work, b, weights - 1), "weight block")
ok(mdl.unload(ok(mdl.load_from_file_with_mem("affine.om", 0, 0, b, weights))))
content = open("affine.om", "rb").read()
fails(145000, mdl.load_from_mem_with_mem(util.bytes_to_ptr(content), len(content), a, 1, 0, 0))
ok(mdl.unload(ok(mdl.load_from_mem_with_mem(util.bytes_to_ptr(content), len(content), a, work, b, weights))))
eq(mdl.query_size("range.om")[0], 0)

## an unknown or unloaded id
r = Rig(load("affine"))
ok(mdl.unload(r.model))
for model, why in [(r.model, "has been unloaded"), (77, "no model has the id 77")]:
    fails(145003, mdl.execute(model, r.inputs, r.outputs), why)
    fails(145003, mdl.execute_async(model, r.inputs, r.outputs, 0), why)
    fails(145003, mdl.get_desc(r.desc, model), why)
    fails(145003, mdl.unload(model), why)
eq(mdl.get_input_size_by_index(r.desc, 0), 128)  # the descriptor is a copy

## null handles
r = Rig(load("affine"))
fails(100000, mdl.execute(r.model, 0, r.outputs))
fails(100000, mdl.execute(r.model, r.inputs, 0))
fails(100000, mdl.get_desc(0, r.model))
fails(100000, mdl.destroy_desc(0))
fails(100000, mdl.destroy_dataset(0))
fails(100000, mdl.add_dataset_buffer(0, acl.create_data_buffer(0, 0)))
eq(mdl.add_dataset_buffer(r.inputs, 0), (r.inputs, 100000))  ### failed-call
eq([mdl.get_num_inputs(0), mdl.get_num_outputs(0), mdl.get_dataset_num_buffers(0), mdl.get_dataset_buffer(0, 0)], [0] * 4)

## what a descriptor says
desc = mdl.create_desc()
ok(mdl.get_desc_from_file(desc, "affine.om"))
eq((mdl.get_num_inputs(desc), mdl.get_num_outputs(desc)), (1, 1))
eq(ok(mdl.get_input_dims(desc, 0)), {"name": "x", "dimCount": 2, "dims": [1, 32]})
eq(mdl.get_input_dims_v2(desc, 0), mdl.get_input_dims(desc, 0))
eq(ok(mdl.get_output_dims(desc, 0)), {"name": "Add_1:0:y", "dimCount": 2, "dims": [1, 32]})
eq(mdl.get_cur_output_dims(desc, 0), mdl.get_output_dims(desc, 0))
eq((mdl.get_input_name_by_index(desc, 0), mdl.get_output_name_by_index(desc, 0)), ("x", "Add_1:0:y"))
eq((mdl.get_input_index_by_name(desc, "x"), mdl.get_output_index_by_name(desc, "Add_1:0:y")), ((0, 0), (0, 0)))
eq((mdl.get_input_data_type(desc, 0), mdl.get_output_format(desc, 0), mdl.get_output_size_by_index(desc, 0)), (FP32, 2, 128))
eq(ok(mdl.get_dynamic_batch(desc)), {"batchCount": 0, "batch": []})
ok(mdl.destroy_desc(desc))

## bad indices and names
desc = describe(load("affine"))
eq([mdl.get_input_size_by_index(desc, 1), mdl.get_output_size_by_index(desc, -1), mdl.get_dataset_buffer(dataset(), 0)], [0, 0, 0])
eq([mdl.get_input_name_by_index(desc, 1), mdl.get_output_name_by_index(desc, 1)], ["", ""])
eq([f(desc, 1) for f in (mdl.get_input_format, mdl.get_output_format, mdl.get_input_data_type, mdl.get_output_data_type)], [-1] * 4)
eq(mdl.get_input_dims(desc, 1), ({}, 100000))  ### failed-call
fails(100000, mdl.get_output_index_by_name(desc, "y"), "Add_1:0:y")

## a long name has an alias in a dims dict
desc = describe(load("long"))
alias = ok(mdl.get_input_dims(desc, 0))["name"]
assert len(alias) < 128
eq(mdl.get_tensor_real_name(desc, alias), "n" * 200)
eq(mdl.get_input_name_by_index(desc, 0), "n" * 200)
eq(mdl.get_tensor_real_name(desc, "other"), None)

## a model for another chip warns, and runs
model = ok(mdl.load_from_file("for310.om"))  ### portability
said("portability", "--product 310")
ok(mdl.execute(*Rig(quiet(model)).args))
ok(mdl.unload(model))

## a model for this chip does not | --product 310
load("for310")

## one context for loading, executing and unloading
r = Rig(quiet(load("affine")))
context = ok(rt.create_context(0))
ok(mdl.execute(*r.args))  ### portability
ok(mdl.unload(r.model))  ### portability
ok(rt.destroy_context(context))

## loading needs a context | --strict
fails(107002, mdl.load_from_file("affine.om"))

## models and descriptors leak
mdl.load_from_file("affine.om")  ### leak
mdl.create_desc()  ### leak
mdl.create_dataset()  ### leak
acl.create_tensor_desc(FP32, [1], 2)  ### leak

## queues, bundles and dumps are absent by name, and graph capture is not pyACL's
for name in ["load_from_file_with_q", "bundle_load_from_file", "init_dump"]:
    raises(AttributeError, "aclsh does not support acl.mdl." + name, getattr, mdl, name)
for module in [mdl, rt]:
    assert not [name for name in dir(module) if "capture" in name]
    raises(AttributeError, "has no attribute", getattr, module, "ri_capture_begin")

## loading with a config
config, content = mdl.create_config_handle(), open("batch.om", "rb").read()
fails(100000, mdl.load_with_config(config), "ACL_MDL_LOAD_TYPE_SIZET")
ok(mdl.set_config_opt(config, ACL_MDL_LOAD_TYPE_SIZET, ACL_MDL_LOAD_FROM_FILE))
ok(mdl.set_config_opt(config, ACL_MDL_PATH_PTR, "affine.om"))
model = ok(mdl.load_with_config(config))
eq(mdl.get_num_inputs(describe(model)), 1)
ok(mdl.unload(model))
for attr, value in [(1, 4), (3, util.bytes_to_ptr(content)), (4, len(content)), (7, device()), (8, 64)]:
    ok(mdl.set_config_opt(config, attr, value))
fails(145000, mdl.load_with_config(config), "work block")
ok(mdl.set_config_opt(config, ACL_MDL_LOAD_TYPE_SIZET, ACL_MDL_LOAD_FROM_MEM))
eq(mdl.get_num_inputs(describe(ok(mdl.load_with_config(config)))), 2)  ### leak
fails(100000, mdl.set_config_opt(config, 99, 0))
ok(mdl.destroy_config_handle(config))
