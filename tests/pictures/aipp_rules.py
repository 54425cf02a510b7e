## a static input is the picture
model = load("static")
desc = describe(model)
eq((mdl.get_input_size_by_index(desc, 0), mdl.get_input_data_type(desc, 0), mdl.get_input_format(desc, 0)), (12, UINT8, 1))
eq((ok(mdl.get_input_dims(desc, 0))["dims"], ok(mdl.get_input_dims_v2(desc, 0))["dims"]), ([1, 2, 4, 3], [1, 3, 4, 1]))
eq(mdl.get_aipp_type(model, 0), (1, 0xFFFFFFFF, 0))
info = ok(mdl.get_first_aipp_info(model, 0))
keys = "inputFormat srcImageSizeW cropSwitch loadStartPosW cscSwitch matrixR0C1 inputBias0 meanChn0 varReciChn1 srcFormat shapeCount"
eq([info[key] for key in keys.split()], [1, 4, 1, 2, 0, 516, 16, 1, 0.5, 0, 1])
eq((info["outDims"][0]["srcDims"]["dims"], "matrixR0C2" in info), ([1, 3, 2, 2], False))
fails(100000, mdl.set_aipp_by_input_index(model, inputs_for(model, [0] * 12), 0, rgb_params()), "is not the picture's input")
eq([mdl.get_input_size_by_index(describe(load(name)), 0) for name in ("batch", "size")], [18, 36])

## a dynamic one brings an input for its parameters
model = load("dynamic")
desc = describe(model)
eq([mdl.get_input_size_by_index(desc, i) for i in range(2)], [200, ok(mdl.get_aipp_data_size(2))])
eq((mdl.get_input_index_by_name(desc, "ascend_dynamic_aipp_data"), mdl.get_aipp_data_size(2)), ((1, 0), (256, 0)))
eq((mdl.get_aipp_type(model, 0), mdl.get_aipp_type(model, 1)[0]), ((2, 1, 0), 3))
eq(mdl.get_first_aipp_info(model, 0), (None, 145015))

## parameters are checked when they are set
model = load("dynamic")
inputs, cropped = inputs_for(model, [0] * 12), rgb_params(2, 40, 40)
fails(100000, mdl.set_input_aipp(model, inputs, 0, rgb_params()), "is not ascend_dynamic_aipp_data")
fails(100000, mdl.set_input_aipp(model, inputs, 1, rgb_params(2, 3)), "gives 3x1 where the model takes 2x1")
fails(100000, mdl.set_input_aipp(model, inputs, 1, rgb_params(2, 0, 0)), "src_image_size is not set")
fails(100000, mdl.set_input_aipp(model, inputs, 1, rgb_params(1)), "a batch of 1, and the model takes 2")
for i in range(2):
    ok(mdl.set_aipp_crop_params(cropped, 1, 0, 0, 2, 1, i))
fails(100000, mdl.set_input_aipp(model, inputs, 1, cropped), "takes 4800 bytes, and max_src_image_size is 100")
fails(145012, mdl.set_input_aipp(model, inputs, 1, rgb_params(3)), "256 of the 352 bytes")
fails(100000, mdl.set_aipp_dtc_pixel_mean(cropped, 1, 2, 3, 4, 2), "the batch has 2 pictures")
fails(100000, mdl.set_aipp_input_format(cropped, 0), "no aclAippInputFormat")
raises(TypeError, "must be an int", mdl.set_aipp_dtc_pixel_mean, cropped, 1.5, 2, 3, 4, 0)
eq(mdl.create_aipp(0), 0)  ### failed-call

## they must be set, and not under a queued run
model, queue = quiet(load("dynamic")), stream()
inputs, outputs, params = inputs_for(model, [0] * 12), dataset((unwritten(48), 48)), rgb_params()
ok(mdl.execute_async(model, inputs, outputs, queue))  ### uninitialized
ok(mdl.set_input_aipp(model, inputs, 1, params))  ### race
ok(mdl.destroy_aipp(params))
ok(rt.synchronize_stream(queue))

## a picture with padding that AIPP does not know of
from _media import *
model, (channel, queue) = quiet(load("wide")), start()
for width_stride in [20, 32]:
    resized = picture(20, 6, width_stride=width_stride)
    ok(media.dvpp_vpc_resize_async(channel, picture(32, 32, 5), resized, config("resize"), queue))
    given = model, dataset((*get(resized, "data"), width_stride * 9)), dataset((unwritten(480), 480)), queue
    if width_stride == 20:
        ok(mdl.execute_async(*given))
    else:
        ok(mdl.execute_async(*given))  ### portability
ok(rt.synchronize_stream(queue))
said("portability", "set AIPP's src_image_size to 32x6 and crop it")
