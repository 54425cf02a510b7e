package py

import (
	"hash/maphash"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// loopState is the scheduler's LoopState: a digest of where the running thread is,
// and of every value that it can reach. The VM hides the iterator of a for loop,
// so a thread gets an answer only if its innermost loop is a while loop.
func (e *Engine) loopState() (uint64, bool) {
	d := digest{seen: make(map[address]bool), budget: digestBudget}
	d.hash.SetSeed(e.digestSeed())
	var innermost parse.Node
	for call := range e.m.Calls() {
		if innermost == nil {
			innermost = e.loopAround(call.File, call.Line)
		}
		maphash.WriteComparable(&d.hash, call.Frame)
		for _, v := range call.Locals {
			d.add(reflect.ValueOf(v))
		}
		d.add(reflect.ValueOf(call.Globals))
	}
	_, inWhile := innermost.(*parse.While)
	for inWhile && len(d.queue) > 0 && d.budget > 0 {
		next := d.queue[0]
		d.queue = d.queue[1:]
		d.add(next)
	}
	return d.hash.Sum64(), inWhile && d.budget > 0
}

// loopFacts is what loopState keeps from one call to the next.
type loopFacts struct {
	seed   maphash.Seed
	source string       // of the file that was last looked at
	nodes  []parse.Node // its loops, outer ones first
}

func (e *Engine) digestSeed() maphash.Seed {
	if e.loops.seed == (maphash.Seed{}) {
		e.loops.seed = maphash.MakeSeed()
	}
	return e.loops.seed
}

// loopAround returns the innermost loop statement that holds a line, or nil.
func (e *Engine) loopAround(name string, line int) parse.Node {
	if source := e.m.Source(name); source != e.loops.source {
		e.loops.source, e.loops.nodes = source, nil
		if file, err := parse.Text(name, source); err == nil {
			parse.Walk(file, func(n parse.Node) bool {
				switch n.(type) {
				case *parse.While, *parse.For:
					e.loops.nodes = append(e.loops.nodes, n)
				}
				return true
			})
		}
	}
	for _, loop := range slices.Backward(e.loops.nodes) {
		if span := loop.Range(); int(span.Start.Line) <= line && line <= int(span.End.Line) {
			return loop
		}
	}
	return nil
}

// One digest reads at most so many fields, and counts so many bytes of a buffer as one.
const (
	digestBudget  = 1_000_000
	bytesPerField = 256
)

// A digest hashes script values by reflection, which spares each Go type from
// listing its state.
type digest struct {
	hash   maphash.Hash
	seen   map[address]bool
	queue  []reflect.Value
	budget int
}

type address struct {
	at  uintptr
	typ reflect.Type
}

func (d *digest) add(r reflect.Value) {
	if d.budget--; d.budget <= 0 {
		return
	}
	switch kind := r.Kind(); {
	case r.CanInt():
		maphash.WriteComparable(&d.hash, r.Int())
	case r.CanUint():
		maphash.WriteComparable(&d.hash, r.Uint())
	case r.CanFloat():
		maphash.WriteComparable(&d.hash, math.Float64bits(r.Float()))
	case kind == reflect.Bool:
		maphash.WriteComparable(&d.hash, r.Bool())
	case kind == reflect.String:
		maphash.WriteComparable(&d.hash, r.String())
	case kind == reflect.Interface:
		d.add(r.Elem())
	case kind == reflect.Struct && r.Type() == reflect.TypeFor[object.Storage]():
		data := r.FieldByName("Data").Bytes()
		if d.budget -= len(data) / bytesPerField; d.budget > 0 {
			d.hash.Write(data)
		}
	case kind == reflect.Struct:
		for i := range r.NumField() {
			d.add(r.Field(i))
		}
	case kind == reflect.Map:
		maphash.WriteComparable(&d.hash, r.Len())
	case kind == reflect.Slice || kind == reflect.Array:
		maphash.WriteComparable(&d.hash, r.Len())
		if r.Type().Elem().Kind() != reflect.Uint8 { // bytes outside a Storage may have been unmapped
			for i := range r.Len() {
				d.add(r.Index(i))
			}
		}
	case kind == reflect.Pointer && object.IsBookkeeping(r.Type()):
	case kind == reflect.Pointer && !r.IsNil() && isScriptState(r.Type()):
		if key := (address{r.Pointer(), r.Type()}); !d.seen[key] {
			d.seen[key] = true
			d.queue = append(d.queue, r.Elem())
		}
	case kind == reflect.Pointer || kind == reflect.UnsafePointer: // starlark-go keeps an int in a pointer
		maphash.WriteComparable(&d.hash, r.Pointer())
	}
}

// isScriptState reports whether a pointer leads to part of a value, and not to
// code or to the interpreter's own books.
func isScriptState(pointer reflect.Type) bool {
	switch pointer {
	case reflect.TypeFor[*object.Machine](), reflect.TypeFor[*object.Thread](), reflect.TypeFor[*object.Code](), reflect.TypeFor[*object.Builtin]():
		return false
	}
	return pointer.Implements(reflect.TypeFor[object.Value]()) ||
		strings.HasPrefix(pointer.Elem().PkgPath(), reflect.TypeFor[Engine]().PkgPath()+"/")
}
