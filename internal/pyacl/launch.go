package pyacl

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/py/kernelc"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A view is a typed range that only a kernel can index.
type view struct {
	object.Base
	arg bridge.Arg
}

var viewType = object.NewType("aclx.View")

func init() {
	object.Define(viewType, func() object.Spec[*view] {
		onHost := func() error {
			return object.TypeError.Errorf("only a kernel can index a view; on the host, use aclx.read and aclx.write")
		}
		return object.Spec[*view]{
			Repr:    func(v *view, _ *object.Machine) (string, error) { return v.String(), nil },
			Len:     func(v *view, _ *object.Machine) (int, error) { return v.arg.Len, nil },
			GetItem: func(*view, *object.Machine, Value) (Value, error) { return nil, onHost() },
			SetItem: func(*view, *object.Machine, Value, Value) error { return onHost() },
		}
	})
}

func (*view) Class() *object.Type { return viewType }
func (*view) Type() string        { return "aclx.View" }
func (v *view) String() string {
	return fmt.Sprintf("<view of %d %s at %#x>", v.arg.Len, v.arg.Elem, v.arg.Ptr)
}

func newView(c *call) (Value, error) {
	t, _, err := c.typedRange()
	return &view{arg: bridge.Arg{Ptr: c.word(0), Len: c.int(2), Elem: t}}, err
}

func copyOnHost(*call) (Value, error) {
	return nil, object.RuntimeError.Errorf("aclx.copy_async works only inside a kernel; on the host, call acl.rt.memcpy_async")
}

func launch(c *call) (Value, error) {
	items, ok := listItems(c.args[2])
	if !ok {
		if items, ok = object.Unwrap(c.args[2]).(Tuple); !ok {
			return nil, c.wrongType(2, "a list or a tuple")
		}
	}
	params, args := make([]ir.Param, len(items)), make([]bridge.Arg, len(items))
	for i, item := range items {
		var err error
		if args[i], err = c.kernelArg(i, item); err != nil {
			return nil, err
		}
		_, isView := item.(*view)
		params[i] = ir.Param{View: isView, Elem: args[i].Elem}
	}
	kernel, err := kernelc.Compile(c.m, c.args[0], params)
	if err != nil {
		return nil, err
	}
	return nil, c.rt.Calls.Launch(kernel, c.int(1), args, c.word(3))
}

func (c *call) kernelArg(i int, item Value) (bridge.Arg, error) {
	if v, ok := item.(*view); ok {
		return v.arg, nil
	}
	if n, ok := c.index(item); ok {
		value, fits := n.Int64()
		if !fits {
			return bridge.Arg{}, object.OverflowError.Errorf("%s: args[%d] is %s, and a kernel's integers have 64 bits", c.f.Name, i, abbreviate(n))
		}
		return bridge.Arg{Elem: dtype.Int64, Number: ir.Int(value)}, nil
	}
	if f, ok := c.real(item); ok {
		return bridge.Arg{Elem: dtype.Float64, Number: ir.Float(f)}, nil
	}
	return bridge.Arg{}, c.ParseError("args[%d] must be a view from aclx.view or a number, not %s", i, object.TypeName(item))
}
