package acl

import (
	"iter"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// A Group is the rows under one heading of the reference.
type Group struct {
	Title string
	Funcs []Func
}

// Groups is the table.
var Groups = [...]Group{
	{"Library", libraryFunctions},
	{"Data types and buffers", dataFunctions},
	{"Tensor descriptors", tensorFunctions},
	{"Devices", deviceFunctions},
	{"Facts about devices", deviceInfoFunctions},
	{"Peer access", peerFunctions},
	{"Contexts", contextFunctions},
	{"Memory", memoryFunctions},
	{"Virtual memory", virtualFunctions},
	{"Copy, fill and reduce", transferFunctions},
	{"Streams", streamFunctions},
	{"Events", eventFunctions},
	{"Notifies", notifyFunctions},
	{"Threads and callbacks", callbackFunctions},
	{"Errors", errorFunctions},
	{"Addresses of Python objects", addressFunctions},
	{"Models", modelFunctions},
	{"Model descriptors", modelDescFunctions},
	{"Datasets", datasetFunctions},
	{"Gears", gearFunctions},
	{"AIPP", aippFunctions},
	{"Media channels", channelFunctions},
	{"Picture descriptors", picDescFunctions},
	{"Media configs", mediaConfigFunctions},
	{"JPEG and PNG", codecFunctions},
	{"Resize, crop, paste and convert", vpcFunctions},
	{"Single operators", opFunctions},
	{"Attributes of operators", opAttrFunctions},
	{"Matrix products", blasFunctions},
	{"Extensions", extensionFunctions},
	{"Pools", poolFunctions},
	{"Only in C", cOnlyFunctions},
	{"Conveniences", fileFunctions},
}

// A Module is a Python module that holds rows of the table.
type Module struct{ Name, Doc string }

// Modules lists the modules, parents first.
var Modules = []Module{
	{"acl", "pyACL: start-up, versions, data types and data buffers."},
	{"acl.rt", "The pyACL runtime: devices, contexts, memory, copies, streams and events."},
	{"acl.util", "Addresses of Python objects, and threads."},
	{"acl.mdl", "Models: loading, descriptors, datasets and execution."},
	{"acl.media", "Pictures: JPEG and PNG, and resizing, cropping and colour conversion."},
	{"acl.op", "Single operators."},
	{"acl.blas", "Matrix products."},
	{"aclx", "What pyACL has no call for: typed access to memory, kernels, managed memory, the clock and findings."},
}

// FindModule returns the module with this dotted name.
func FindModule(name string) (Module, bool) {
	for _, m := range Modules {
		if m.Name == name {
			return m, true
		}
	}
	return Module{}, false
}

// Funcs yields every row of the table.
func Funcs() iter.Seq[*Func] {
	return func(yield func(*Func) bool) {
		for _, g := range &Groups {
			for i := range g.Funcs {
				if !yield(&g.Funcs[i]) {
					return
				}
			}
		}
	}
}

// Find returns the function with this full name in pyACL or in C, or nil.
func Find(name string) *Func {
	for f := range Funcs() {
		if name != "" && (f.Name == name || f.CName == name) {
			return f
		}
	}
	return nil
}

// Split cuts a dotted name at its last dot. A bare name has no module.
func Split(name string) (module, base string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// spell returns a language's name for a call that the runtime mentions by the
// end of its pyACL name, as in "malloc" or "mdl.execute".
func spell(language site.Language, call string) string {
	for f := range Funcs() {
		if strings.HasSuffix("."+f.Name, "."+call) {
			return f.NameIn(language)
		}
	}
	return call
}

// Parameters that many functions share.
var (
	deviceParam  = Param{"device_id", int32Type, "a device, counted from 0"}
	streamParam  = Param{"stream", streamType, "a stream, or 0 for the default stream of the current context"}
	timeoutParam = Param{"timeout", int32Type, "milliseconds, above 0, or -1 for no limit"}
)

const yes, no = "yes", "no"

func offered(feature bool) string {
	if feature {
		return yes
	}
	return no
}
