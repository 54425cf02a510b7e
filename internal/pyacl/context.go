package pyacl

import (
	"cmp"

	"github.com/aclsh/aclsh/runtime"
)

var (
	contextParam     = param{"context", handle, "a handle from create_context or get_context"}
	optionParam      = param{"opt", enum, "an ACL_OPT constant"}
	optionValueParam = param{"value", word, "the new value"}
)

var contextFunctions = []function{{
	name: "acl.rt.create_context", returns: "context, ret",
	params: []param{deviceParam},
	doc:    "Creates a context with its own default stream, and makes it current on this thread.",
	run:    func(c call) (Value, error) { return number(c.sys.CreateContext(c.int(0))) },
}, {
	name: "acl.rt.destroy_context", returns: "ret", collects: true,
	params: []param{contextParam},
	doc:    "Destroys a context from create_context. A thread for which it was current has none afterwards.",
	run:    func(c call) (Value, error) { return nil, c.sys.DestroyContext(runtime.Context(c.words[0])) },
}, {
	name: "acl.rt.set_context", returns: "ret",
	params: []param{contextParam},
	doc:    "Makes a context, and so its device, current on this thread. A new thread starts with none.",
	run:    func(c call) (Value, error) { return nil, c.sys.SetContext(runtime.Context(c.words[0])) },
}, {
	name: "acl.rt.get_context", returns: "context, ret",
	doc: "Returns this thread's current context.",
	run: func(c call) (Value, error) { return number(c.sys.CurrentContext()) },
}, {
	name: "acl.rt.ctx_get_current_default_stream", returns: "stream, ret",
	doc: "Returns the handle of the stream that 0 stands for in the current context.",
	run: func(c call) (Value, error) { return number(c.sys.ContextStream()) },
}, {
	name: "acl.rt.get_primary_ctx_state", returns: "active, flags, ret",
	params: []param{deviceParam},
	doc:    "Returns 1 if the device's default context exists. flags is always 0.",
	run: func(c call) (Value, error) {
		active, err := flag(c.rt.Active(c.int(0)))
		return Tuple{active, integer(0)}, err
	},
}, {
	name: "acl.rt.set_sys_param_opt", returns: "ret",
	params: []param{optionParam, optionValueParam},
	doc:    "Stores an option for the process. None changes how aclsh runs, which is always deterministic.",
	run:    func(c call) (Value, error) { return nil, c.setOption(0, nil) },
}, {
	name: "acl.rt.get_sys_param_opt", returns: "value, ret",
	params: []param{optionParam},
	doc:    "Returns what set_sys_param_opt stored.",
	run:    func(c call) (Value, error) { return c.option(0, nil) },
}, {
	name: "acl.rt.ctx_set_sys_param_opt", returns: "ret",
	params: []param{optionParam, optionValueParam},
	doc:    "Like set_sys_param_opt for the current context.",
	run:    func(c call) (Value, error) { return nil, c.setOption(c.sys.CurrentContext()) },
}, {
	name: "acl.rt.ctx_get_sys_param_opt", returns: "value, ret",
	params: []param{optionParam},
	doc:    "Returns what ctx_set_sys_param_opt stored in the current context.",
	run:    func(c call) (Value, error) { return c.option(c.sys.CurrentContext()) },
}}

// An option names a system option of a context, or of the process if that is 0.
type option struct {
	context runtime.Context
	number  int
}

const lastOption = 3

func (c *call) setOption(context runtime.Context, err error) error {
	if err = cmp.Or(c.within(0, 0, lastOption, runtime.ErrInvalidParam), err); err == nil {
		c.options[option{context, c.int(0)}] = c.words[1]
	}
	return err
}

func (c *call) option(context runtime.Context, err error) (Value, error) {
	if err = cmp.Or(c.within(0, 0, lastOption, runtime.ErrInvalidParam), err); err != nil {
		return nil, err
	}
	value, ok := c.options[option{context, c.int(0)}]
	if !ok {
		return nil, failure(errOptionNotSet, "option %d has not been set", c.int(0))
	}
	return number(value, nil)
}
