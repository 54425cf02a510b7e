package acl

import (
	"iter"
	"strings"
	"sync"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// A Group is the rows under one heading of the reference.
type Group struct {
	Title string
	Funcs func() []Func
	// module is set if the rows are built at their first use, and all belong to it.
	module string
}

func group(title string, rows []Func) Group {
	return Group{Title: title, Funcs: func() []Func { return rows }}
}

// lateGroup is for rows that take time to build, which a script that never uses
// their module should not pay for.
func lateGroup(title, module string, build func() []Func) Group {
	return Group{title, sync.OnceValue(build), module}
}

// onlyInC stands for the module of rows that Python lacks.
const onlyInC = "C"

// Groups is the table.
var Groups = [...]Group{
	group("Library", libraryFunctions),
	group("Data types and buffers", dataFunctions),
	group("Tensor descriptors", tensorFunctions),
	group("Devices", deviceFunctions),
	group("Facts about devices", deviceInfoFunctions),
	group("Peer access", peerFunctions),
	group("Contexts", contextFunctions),
	group("Memory", memoryFunctions),
	group("Virtual memory", virtualFunctions),
	group("Copy, fill and reduce", transferFunctions),
	group("Streams", streamFunctions),
	group("Events", eventFunctions),
	group("Notifies", notifyFunctions),
	group("Threads and callbacks", callbackFunctions),
	group("Errors", errorFunctions),
	group("Addresses of Python objects", addressFunctions),
	lateGroup("Models", "acl.mdl", modelFunctions),
	lateGroup("Model descriptors", "acl.mdl", modelDescFunctions),
	lateGroup("Datasets", "acl.mdl", datasetFunctions),
	lateGroup("Gears", "acl.mdl", gearFunctions),
	lateGroup("AIPP", "acl.mdl", aippFunctions),
	lateGroup("Media channels", "acl.media", channelFunctions),
	lateGroup("Picture descriptors", "acl.media", picDescFunctions),
	lateGroup("Media configs", "acl.media", mediaConfigFunctions),
	lateGroup("JPEG and PNG", "acl.media", codecFunctions),
	lateGroup("Resize, crop, paste and convert", "acl.media", vpcFunctions),
	lateGroup("Single operators", "acl.op", opFunctions),
	lateGroup("Attributes of operators", "acl.op", opAttrFunctions),
	lateGroup("Matrix products", "acl.blas", blasFunctions),
	group("Extensions", extensionFunctions),
	group("Chosen outputs of models", modelExtensions),
	group("Pools", poolFunctions),
	lateGroup("Only in C", onlyInC, cOnlyFunctions),
	group("Conveniences", fileFunctions),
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
			for rows, i := g.Funcs(), 0; i < len(rows); i++ {
				if !yield(&rows[i]) {
					return
				}
			}
		}
	}
}

// FuncsOf yields the functions of one Python module, by their names in it. The
// module "" holds those that scripts call bare.
func FuncsOf(module string) iter.Seq2[string, *Func] {
	return func(yield func(string, *Func) bool) {
		for _, g := range &Groups {
			if g.module != "" && g.module != module {
				continue
			}
			for rows, i := g.Funcs(), 0; i < len(rows); i++ {
				if in, name := Split(rows[i].Name); in == module && name != "" && !yield(name, &rows[i]) {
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

// camel returns "WidthStride" for "width_stride".
func camel(name string) string {
	var b strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}
