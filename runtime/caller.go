package runtime

import (
	"cmp"
	"reflect"
	goruntime "runtime"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime/internal/gostack"
)

// here returns the place in the script, or else in the Go program, that made the
// present call.
func (s *System) here() site.ID {
	if at := s.scriptSite(); at != 0 {
		return at
	}
	at, _ := s.callers.find(&s.sites)
	return at
}

func (s *System) scriptSite() site.ID {
	if c := s.caller(); c.Site != nil {
		return c.Site()
	}
	return 0
}

// goProgram is the caller when no front end has named another.
var goProgram = bridge.Caller{Language: site.Go}

// caller returns the program that the current thread is working for.
func (s *System) caller() *bridge.Caller { return cmp.Or(s.self().caller, s.owner, &goProgram) }

// goCallers finds the sites of Go callers. Turning program counters into lines
// is slow, so it is done once for each stack.
type goCallers struct {
	known map[gostack.Key]goCall
	// A loop is served without hashing.
	lastKey gostack.Key
	last    goCall
}

type goCall struct {
	site   site.ID
	method string // the System's, that was called
}

const maxGoFrames = 4

//go:noinline
func (g *goCallers) find(sites *site.Table) (at site.ID, method string) {
	var key gostack.Key
	if gostack.Read(&key); key != g.lastKey {
		call, ok := g.known[key]
		if !ok {
			call = decodeGoCall(sites)
			if g.known == nil {
				g.known = make(map[gostack.Key]goCall)
			}
			g.known[key] = call
		}
		g.lastKey, g.last = key, call
	}
	return g.last.site, g.last.method
}

func decodeGoCall(sites *site.Table) (call goCall) {
	// A key's length has room for this package's own frames and a few of the caller's.
	stack := make([]uintptr, len(gostack.Key{}))
	var frames []site.Frame
	frames, call.method = userFrames(stack[:goruntime.Callers(3, stack)])
	for _, f := range slices.Backward(frames) {
		call.site = sites.InternIn(site.Go, call.site, f)
	}
	return call
}

// userFrames returns the innermost run of frames that belong neither to this
// package nor to Go itself, and the last function of this package before them.
func userFrames(stack []uintptr) (user []site.Frame, method string) {
	own := reflect.TypeFor[System]().PkgPath() + "."
	frames := goruntime.CallersFrames(stack)
	for more := len(stack) > 0; more && len(user) < maxGoFrames; {
		var f goruntime.Frame
		f, more = frames.Next()
		name := f.Function[strings.LastIndexByte(f.Function, '/')+1:]
		switch {
		case strings.HasPrefix(f.Function, own) && !strings.HasSuffix(f.File, "_test.go"),
			strings.HasPrefix(f.Function, "runtime."), strings.HasPrefix(f.Function, "testing."):
			if len(user) > 0 {
				return user, method
			}
			method = name[strings.LastIndexByte(name, '.')+1:]
		default:
			user = append(user, site.Frame{File: f.File, Line: f.Line, Func: name})
		}
	}
	return user, method
}
