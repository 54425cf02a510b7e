package acl

var addressFunctions = []Func{{
	Name:    "acl.util.bytes_to_ptr",
	Results: []Result{{"ptr", addressType}}, NoCode: true,
	Params: []Param{{"data", objectType, "a bytes object, which the script must keep alive"}},
	Doc:    "Returns the address of the object's own bytes, as pageable memory. A copy to that address changes the object.",
}, {
	Name:    "acl.util.ptr_to_bytes",
	Results: []Result{{"data", objectType}}, NoCode: true,
	Params: []Param{{"ptr", addressType, "host memory"}, {"size", sizeType, "bytes to read"}},
	Doc:    "Returns a copy of host memory.",
}, {
	Name:    "acl.util.numpy_to_ptr",
	Results: []Result{{"ptr", addressType}}, NoCode: true,
	Params: []Param{{"array", objectType, "a contiguous numpy array, which the script must keep alive"}},
	Doc:    "Returns the address of the array's first element, as pageable memory. The vendor has deprecated it.",
}, {
	Name:    "acl.util.numpy_contiguous_to_ptr",
	Results: []Result{{"ptr", addressType}, {"contiguous_array", objectType}}, NoCode: true,
	Params: []Param{{"array", objectType, "any numpy array"}},
	Doc:    "Like numpy_to_ptr, but first copies an array that is not contiguous. Keep the array that it returns alive.",
}, {
	Name:    "acl.util.ptr_to_numpy",
	Results: []Result{{"array", objectType}}, NoCode: true,
	Params: []Param{
		{"ptr", addressType, "host memory"}, {"shape", objectType, "a tuple of ints"},
		{"npy_type", int32Type, "a numpy type number such as NPY_FLOAT32 (11), not an aclDataType"},
	},
	Doc: "Returns a writable array over host memory, with no copy. The checker sees each use of it. The vendor has deprecated it.",
}}
