package acl

var fileParams = []Param{
	{"name", objectType, "the file's path"}, {"ptr", addressType, "host or device memory"}, {"size", sizeType, "the most bytes to move"},
}

var fileFunctions = []Func{{
	Name:    "read_file",
	Results: []Result{{"moved", sizeType}}, NoCode: true,
	Params: fileParams,
	Doc:    "Fills memory from a file, with zeros after its end, and returns the bytes read. It counts as a host access.",
}, {
	Name:    "write_file",
	Results: []Result{{"moved", sizeType}}, NoCode: true,
	Params: fileParams,
	Doc:    "Replaces a file with bytes from memory, and returns their number. It counts as a host access.",
}}
