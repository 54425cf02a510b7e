package pyacl

import "go.starlark.net/starlark"

// stockForwards reports whether a call of fn only passes on to callee. A stock interpreter
// keeps no source, so this judges by values: fn takes *args and was given callee
// as an argument, or it has set __tracebackhide__.
func stockForwards(fn *starlark.Function, frame starlark.DebugFrame, callee starlark.Callable) bool {
	for i := range frame.NumLocals() {
		local, v := frame.Local(i)
		switch v.(type) {
		case *starlark.Builtin, *starlark.Function:
			if fn.HasVarargs() && i < fn.NumParams() && v == callee {
				return true
			}
		case starlark.Bool:
			if local.Name == "__tracebackhide__" && v == starlark.True {
				return true
			}
		}
	}
	return false
}
