package pyacl

import (
	"iter"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/product"
)

// A function is one row of the signature table: all that is needed to call it,
// to check its arguments and to document it.
type function struct {
	name    string // with its module: "acl.rt.memcpy"
	params  []param
	returns string // as the left side of an assignment: "dev_ptr, ret"
	doc     string
	// support, if set, says what a product offers: yes, no or a list.
	support func(*product.Profile) string

	// run gets arguments that match params. It returns the results that come
	// before ret: nothing, a value, or a Tuple of several. If ret is among the
	// results, a *runtime.Error becomes its value and raises no exception.
	run func(c call) (Value, error)
	// collects means that objects which the script has dropped are finalized
	// first. CPython would have done so already, and this call would notice.
	collects bool
	// onlyCounts means that such a call releases nothing.
	onlyCounts bool
	// failed is the first result of a call that failed, if that is not 0.
	failed Value
}

// A param is a positional parameter.
type param struct {
	name    string
	kind    kind
	meaning string
}

// A kind is the C type that an argument is converted to.
type kind uint8

const (
	word     kind = iota // a size or another 64-bit number, taken modulo 2**64
	pointer              // likewise, and 0 is null
	handle               // likewise
	reserved             // a pointer for which None is a convenience
	enum                 // a C int: an enum, a device id or milliseconds
	unsigned             // a 32-bit unsigned int
	anything             // run looks at it
	optional             // likewise, and it may be left out
)

// A group is a heading of the reference.
type group struct {
	title     string
	functions []function
}

var table = [...]group{
	{"Library", libraryFunctions},
	{"Data types and buffers", dataFunctions},
	{"Devices", deviceFunctions},
	{"Peer access", peerFunctions},
	{"Contexts", contextFunctions},
	{"Memory", memoryFunctions},
	{"Copy, fill and reduce", transferFunctions},
	{"Streams", streamFunctions},
	{"Events", eventFunctions},
	{"Notifies", notifyFunctions},
	{"Threads and callbacks", callbackFunctions},
	{"Errors", errorFunctions},
	{"Addresses of Python objects", addressFunctions},
	{"Extensions", extensionFunctions},
	{"Conveniences", fileFunctions},
}

// functions yields every row of the table.
func functions() iter.Seq[*function] {
	return func(yield func(*function) bool) {
		for _, g := range table {
			for i := range g.functions {
				if !yield(&g.functions[i]) {
					return
				}
			}
		}
	}
}

// find returns the function with this full name, or nil.
func find(name string) *function {
	for f := range functions() {
		if f.name == name {
			return f
		}
	}
	return nil
}

// split cuts a dotted name at its last dot. A bare name has no module.
func split(name string) (module, base string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// hasRet reports whether f's last result is a return code.
func (f *function) hasRet() bool { return f.returns == "ret" || strings.HasSuffix(f.returns, ", ret") }

// Parameters that many functions share.
var (
	deviceParam  = param{"device_id", enum, "a device, counted from 0"}
	streamParam  = param{"stream", handle, "a stream, or 0 for the default stream of the current context"}
	timeoutParam = param{"timeout", enum, "milliseconds, above 0, or -1 for no limit"}
)

const yes, no = "yes", "no"

func offered(feature bool) string {
	if feature {
		return yes
	}
	return no
}

// isExtension reports whether f is aclsh's own, and so free of pyACL's quirks.
func (f *function) isExtension() bool { return !strings.HasPrefix(f.name, "acl.") }
