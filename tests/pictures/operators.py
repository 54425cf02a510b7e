## Add broadcasts, and works out a shape that is left open
ok(op.set_model_dir("ops"))
fails(100002, op.set_model_dir("ops"), "already")
out = Tensor("int32", [2, 3])
ok(op.execute_v2("Add", *operands([Tensor("int32", [2, 1], [10, 2**31 - 1]), Tensor("int32", [3], [0, 1, 2])], [out]), 0, 0))
x, open_out = Tensor("float16", [3], [0.5, 2048, -1]), Tensor("float16", [-1])
ok(op.execute_v2("Add", *operands([x, Tensor("float16", [3], [1, 1, 1])], [open_out]), 0, 0))
ok(rt.synchronize_stream(0))
eq(out.read(), [10, 11, 12, 2**31 - 1, -(2**31), 1 - 2**31])
eq((acl.get_tensor_desc_element_count(open_out.desc), open_out.read(3)), (3, [1.5, 2048.0, 0.0]))
five = Tensor("float16", [5], [0] * 5)
fails(100024, op.execute_v2("Add", *operands([five, five], [five]), 0, 0), "no loaded Add serves this call")

## Cast, by its own call and through a handle
with open("ops/below/2_Cast_0_2_4_2_2_4.om", "rb") as file:
    model = file.read()
ok(op.load(util.bytes_to_ptr(model), len(model)))
x, first, second = Tensor("float32", [4], [1.9, -1.9, 300, 0]), Tensor("int8", [4]), Tensor("int8", [4])
ok(op.cast(x.desc, x.buffer, first.desc, first.buffer, 0, 0))
handle = ok(op.create_handle_for_cast(x.desc, second.desc, 0))
ok(op.execute_with_handle(handle, [x.buffer], [second.buffer], 0))
fails(100000, op.execute_with_handle(handle, [], [second.buffer], 0), "has 1 input")
op.destroy_handle(handle)
ok(rt.synchronize_stream(0))
eq((first.read(), second.read()), ([1, -1, 127, 0],) * 2)

## ArgMax, with a constant axis and with one on the device
ok(op.set_model_dir("ops"))
values, axis, rows, columns = [1, 5, 5, 7, 0, 2], Tensor("int32", [1]), Tensor("int32", [2]), Tensor("int64", [3])
one, axis.buffer = b"\1\0\0\0", acl.create_data_buffer(0, 0)
ok(acl.set_tensor_const(axis.desc, util.bytes_to_ptr(one), 4))
ok(op.execute_v2("ArgMaxV2", *operands([Tensor("float16", [2, 3], values), axis], [rows]), 0, 0))
x = Tensor("float32", [2, 3], values)
ok(op.execute("ArgMaxV2", *operands([x, Tensor("int32", [], -2)], [columns]), 0, 0))
ok(rt.synchronize_stream(0))
eq((rows.read(), columns.read()), ([1, 0], [1, 0, 0]))
ok(op.execute_v2("ArgMaxV2", *operands([x, Tensor("int32", [], 2)], [columns]), 0, 0))  ### device-fault
fails(507015, rt.synchronize_stream(0), "has no axis 2")

## GEMM
ok(op.set_model_dir("ops"))
a, b = Tensor("float16", [6], range(6)), Tensor("float16", [6], range(6))
c, zero, half = Tensor("float16", [4]), Tensor("float16", [], 0), Tensor("float16", [], 0.5)
def gemm(beta, c, lda=-1, m=2):
    return blas.gemm_ex(0, 0, 0, m, 2, 3, half.ptr, a.ptr, lda, FP16, b.ptr, -1, FP16, beta.ptr, c.ptr, -1, FP16, 0, 0)  ### failed-call
ok(gemm(zero, c))
ok(blas.hgemm(0, 0, 0, 2, 2, 3, half.ptr, a.ptr, -1, b.ptr, -1, half.ptr, c.ptr, -1, 0, 0))
fails(100000, gemm(zero, c, lda=3), "lda is 3, but must be -1")
fails(100024, gemm(zero, c, m=4), "has fp16 ND [2,3] as input 0, and the call has fp16 ND [4,3]")
ok(blas.hgemm(0, 0, 0, 2, 2, 3, half.ptr, a.ptr, -1, b.ptr, -1, half.ptr, unwritten(8), -1, 0, 0))  ### uninitialized
whole = [Tensor("int8", [6], range(6)), Tensor("int8", [6], range(0, -6, -1)), Tensor("int32", [4], [1] * 4), Tensor("int32", [], 2), Tensor("int32", [], 3)]
handle, out = ok(blas.create_handle_for_gemm_ex(1, 1, 0, 2, 2, 3, INT8, INT8, INT32, 0)), Tensor("int32", [4])  ### leak
ok(op.execute_with_handle(handle, [t.buffer for t in whole], [out.buffer], 0))
ok(rt.synchronize_stream(0))
eq(c.read(), [7.5, 9.75, 21.0, 30.0])
eq(out.read(), [-17, -53, -23, -77])

## another operator is a stand-in, whose attributes must match and which the checker sees
ok(op.set_model_dir("ops"))
x, out, attr = Tensor("float32", [4], [1] * 4), Tensor("float32", [2], [1, 1]), op.create_attr()
for kind, name, value in [("list_int", "ksize", [1, 3]), ("string", "mode", "max"), ("float", "eps", 0.1), ("bool", "ceil", True),
                          ("list_list_int", "pads", [[1], [2, 3]]), ("data_type", "out", FP16)]:
    ok(getattr(op, "set_attr_" + kind)(attr, name, value))
fails(100024, op.execute_v2("Pool", *operands([x], [out]), attr, 0), "has [1 2] for the attribute ksize, and the call has [1 3]")
ok(op.set_attr_list_int(attr, "ksize", [1, 2]))
ok(op.execute_v2("Pool", *operands([x], [out]), attr, 0))  ### stand-in
ok(op.execute_v2("Pool", *operands([x], [out]), attr, 0))
op.destroy_attr(attr)
ok(rt.memset(x.ptr, 4, 0, 4))  ### race
ok(rt.synchronize_stream(0))
eq(out.read(), [0.0, 0.0])

## mistakes
x, out = Tensor("float32", [4], [1] * 4), Tensor("int8", [4])
fails(100024, op.cast(x.desc, x.buffer, out.desc, out.buffer, 0, 0), "no operator Cast is loaded")
fails(100014, op.set_model_dir("missing"), "cannot be opened")
ok(op.set_model_dir("."))
fails(100024, op.execute_v2("Mul", *operands([x], [out]), 0, 0), "only Add, ArgMaxV2, Cast, GEMM, Pool")
fails(145000, op.cast(x.desc, acl.create_data_buffer(x.ptr, 4), out.desc, out.buffer, 0, 0))  ### out-of-bounds
ok(op.cast(x.desc, x.buffer, out.desc, out.buffer, 0, 0))
ok(rt.free(x.ptr))  ### free-in-flight
fails(507015, rt.synchronize_stream(0))
