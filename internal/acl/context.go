package acl

import (
	"cmp"

	"github.com/aclsh/aclsh/runtime"
)

var (
	contextParam     = Param{"context", contextType, "a handle from create_context or get_context"}
	optionParam      = Param{"opt", enum("aclSysParamOpt"), "an ACL_OPT constant"}
	optionValueParam = Param{"value", int64Type, "the new value"}
)

var contextFunctions = []Func{{
	Name: "acl.rt.create_context", CName: "aclrtCreateContext", COrder: []string{"context", "device_id"},
	Results: []Result{{"context", contextType}},
	Params:  []Param{deviceParam},
	Doc:     "Creates a context with its own default stream, and makes it current on this thread.",
	run:     func(c *Call) (Value, error) { return number(c.sys.CreateContext(c.int(0))) },
}, {
	Name: "acl.rt.destroy_context", CName: "aclrtDestroyContext",
	Params: []Param{contextParam},
	Doc:    "Destroys a context from create_context. A thread for which it was current has none afterwards.",
	run:    func(c *Call) (Value, error) { return done(c.sys.DestroyContext(runtime.Context(c.word(0)))) },
}, {
	Name: "acl.rt.set_context", CName: "aclrtSetCurrentContext",
	Params: []Param{contextParam},
	Doc:    "Makes a context, and so its device, current on this thread. A new thread starts with none.",
	run:    func(c *Call) (Value, error) { return done(c.sys.SetContext(runtime.Context(c.word(0)))) },
}, {
	Name: "acl.rt.get_context", CName: "aclrtGetCurrentContext",
	Results: []Result{{"context", contextType}},
	Doc:     "Returns this thread's current context.",
	run:     func(c *Call) (Value, error) { return number(c.sys.CurrentContext()) },
}, {
	Name: "acl.rt.ctx_get_current_default_stream", CName: "aclrtCtxGetCurrentDefaultStream",
	Results: []Result{{"stream", streamType}},
	Doc:     "Returns the handle of the stream that 0 stands for in the current context.",
	run:     func(c *Call) (Value, error) { return number(c.sys.ContextStream()) },
}, {
	Name: "acl.rt.get_primary_ctx_state", CName: "aclrtGetPrimaryCtxState", COrder: []string{"device_id", "flags", "active"},
	Results: []Result{{"active", int32Type}, {"flags", uint32Type}},
	Params:  []Param{deviceParam},
	Doc:     "Returns 1 if the device's default context exists. flags is always 0.",
	run: func(c *Call) (Value, error) {
		active, err := flag(c.calls.Active(c.int(0)))
		return list(active, integer(0)), err
	},
}, {
	Name: "acl.rt.set_sys_param_opt", CName: "aclrtSetSysParamOpt",
	Params: []Param{optionParam, optionValueParam},
	Doc:    "Stores an option for the process. None changes how aclsh runs, which is always deterministic.",
	run:    func(c *Call) (Value, error) { return done(c.setOption(0, nil)) },
}, {
	Name: "acl.rt.get_sys_param_opt", CName: "aclrtGetSysParamOpt",
	Results: []Result{{"value", int64Type}},
	Params:  []Param{optionParam},
	Doc:     "Returns what set_sys_param_opt stored.",
	run:     func(c *Call) (Value, error) { return c.option(0, nil) },
}, {
	Name: "acl.rt.ctx_set_sys_param_opt", CName: "aclrtCtxSetSysParamOpt",
	Params: []Param{optionParam, optionValueParam},
	Doc:    "Like set_sys_param_opt for the current context.",
	run:    func(c *Call) (Value, error) { return done(c.setOption(c.sys.CurrentContext())) },
}, {
	Name: "acl.rt.ctx_get_sys_param_opt", CName: "aclrtCtxGetSysParamOpt",
	Results: []Result{{"value", int64Type}},
	Params:  []Param{optionParam},
	Doc:     "Returns what ctx_set_sys_param_opt stored in the current context.",
	run:     func(c *Call) (Value, error) { return c.option(c.sys.CurrentContext()) },
}}

// An option names a system option of a context, or of the process if that is 0.
type option struct {
	context runtime.Context
	number  int
}

const lastOption = 3

func (c *Call) setOption(context runtime.Context, err error) error {
	if err = cmp.Or(c.within(0, 0, lastOption, runtime.ErrInvalidParam), err); err == nil {
		c.options[option{context, c.int(0)}] = c.word(1)
	}
	return err
}

func (c *Call) option(context runtime.Context, err error) (Value, error) {
	if err = cmp.Or(c.within(0, 0, lastOption, runtime.ErrInvalidParam), err); err != nil {
		return done(err)
	}
	value, ok := c.options[option{context, c.int(0)}]
	if !ok {
		return done(failure(errOptionNotSet, "option %d has not been set", c.int(0)))
	}
	return number(value, nil)
}
