package object

// This file checks what the engine assumes of starlark-go beyond its documented
// API. An embedder's go.mod can raise the version unseen.

import (
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// CheckStarlark returns an error if the engine cannot run on the starlark-go in this program.
func CheckStarlark() error { return starlarkVerdict() }

var starlarkVerdict = sync.OnceValue(func() error {
	err := checkAssumptions(probeSource)
	if err == nil {
		return nil
	}
	version := "this version"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "go.starlark.net" {
				version = module.Version
			}
		}
	}
	return fmt.Errorf("aclsh cannot run on go.starlark.net at %s, because %w; use the version in aclsh's go.mod", version, err)
})

const probeSource = `def outer(shared, plain):
    def inner():
        look()
        return shared
    inner()
    look()
    unset
    unset = 1
outer(1, 2)
`

// checkAssumptions runs a program that has the shape of probeSource.
func checkAssumptions(source string) (problem error) {
	defer func() {
		if r := recover(); r != nil {
			problem = fmt.Errorf("its debugger interface failed: %v", r)
		}
	}()
	var noted starlark.DebugFrame
	offset := uintptr(0)
	look := starlark.NewBuiltin("look", func(vm *starlark.Thread, _ *starlark.Builtin, _ Tuple, _ []Tuple) (Value, error) {
		if noted == nil {
			problem, noted = checkFrames(vm.DebugFrame(1), vm.DebugFrame(2)), vm.DebugFrame(1)
		} else if field, ok := reflect.TypeOf(noted).Elem().FieldByName("spanStart"); ok && field.Type.Kind() == reflect.Int64 {
			offset = field.Offset
		}
		return None, nil
	})
	_, err := starlark.ExecFileOptions(new(syntax.FileOptions), new(starlark.Thread), "probe", source, starlark.StringDict{"look": look})
	if problem != nil {
		return problem
	}
	if failure, ok := errors.AsType[*starlark.EvalError](err); !ok || unboundName(failure.Unwrap().Error()) != "unset" {
		return fmt.Errorf("it words the reading of an unbound variable in a new way: %w", err)
	}
	if offset != 0 && reflect.ValueOf(noted).Elem().IsZero() { // the VM has cleared the frame
		noteOffset = offset
	}
	return nil
}

func checkFrames(inner, outer starlark.DebugFrame) error {
	free, shared := inner.Callable().(*starlark.Function).FreeVar(0)
	first, cell := outer.Local(0)
	second, plain := outer.Local(1)
	if free.Name != "shared" || first.Name != "shared" || second.Name != "plain" || !Is(shared, MakeInt(1)) || !Is(plain, MakeInt(2)) || outer.Position().Line != 5 {
		return errors.New("its debugger interface gives other variables or lines")
	}
	if t := reflect.TypeOf(cell); !isVMCell(cell) || t.Elem().NumField() != 1 || t.Elem().Field(0).Type != reflect.TypeFor[Value]() {
		return errors.New("its cells have a new layout")
	}
	return nil
}

func isVMCell(v Value) bool { return v != nil && reflect.TypeOf(v).String() == "*starlark.cell" }
