## static
for name, pixels, want in [
    ("static", [1, 2, 3, 4, 5, 6, 7, 8, 10, 20, 30, 40], [2, 3, 6, 7] + [15] * 4 + [40] * 4),
    ("last", [1, 2, 3, 4, 5, 6], [3, 2, 1, 6, 5, 4]),
    ("vendor", [1, 2, 3, 4, 5, 6], [0.5, 1.5, 2.5, 3.5] + [5] * 4 + [12] * 4),
]:
    model = load(name)
    eq(tensor_of(model, inputs_for(model, pixels), len(want)), want)

## with gears
model = load("batch")
for batch, want in [(1, [0, 1, 2, 3]), (3, [0, 1, 2, 3, 6, 7, 8, 9, 12, 13, 14, 15])]:
    inputs = inputs_for(model, range(6 * batch))
    ok(mdl.set_dynamic_batch_size(model, inputs, 1, batch))
    eq(tensor_of(model, inputs, len(want)), want)
model = load("size")
for height, width in [(2, 2), (4, 6)]:
    inputs = inputs_for(model, range(height * width * 3 // 2))
    ok(mdl.set_dynamic_hw_size(model, inputs, 1, height, width))
    eq(tensor_of(model, inputs, height * width), [*range(height * width)])

## dynamic, with a buffer that holds just the pictures
model, params = load("dynamic"), rgb_params(2, 3)
ok(mdl.set_aipp_crop_params(params, 1, 1, 0, 2, 1, 0))
ok(mdl.set_aipp_crop_params(params, 1, 0, 0, 1, 1, 1))
ok(mdl.set_aipp_padding_params(params, 1, 0, 0, 1, 0, 1))
ok(mdl.set_aipp_dtc_pixel_mean(params, 1, 0, 0, 0, 1))
ok(mdl.set_aipp_dtc_pixel_min(params, 0, 0.5, 0, 0, 1))
ok(mdl.set_aipp_pixel_var_reci(params, 1, 1, 2, 1, 1))
inputs = inputs_for(model, range(18))
ok(mdl.set_input_aipp(model, inputs, 1, params))
eq(tensor_of(model, inputs, 12), [3, 6, 4, 7, 5, 8, 0, 8, 0, 9.5, 0, 22])
ok(mdl.set_aipp_rbuv_swap_switch(params, 1))
ok(mdl.set_aipp_csc_params(params, 1, 512, 0, 0, 0, 256, 0, 0, 0, 256, 100, 0, 0, 9, 9, 9))
ok(mdl.set_aipp_by_input_index(model, inputs, 0, params))
eq(tensor_of(model, inputs, 12)[:6], [110, 116, 4, 7, 3, 6])
short = inputs_for(model, range(12))
ok(mdl.set_input_aipp(model, short, 1, params))
fails(507011, mdl.execute(model, short, dataset((unwritten(48), 48))), "AIPP reads 18 bytes, and the buffer has 12")  ### device-fault
