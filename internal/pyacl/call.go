package pyacl

import (
	"errors"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/py/object"
)

// ownFunctions run the rows of the table that work on script objects. Each returns
// all that comes before ret: nothing, a value, or a Tuple of several.
var ownFunctions = map[string]func(*call) (Value, error){
	"acl.util.start_thread":            startThread,
	"acl.util.stop_thread":             stopThread,
	"acl.util.bytes_to_ptr":            bytesToPtr,
	"acl.util.ptr_to_bytes":            ptrToBytes,
	"acl.util.numpy_to_ptr":            numpyToPtr,
	"acl.util.numpy_contiguous_to_ptr": numpyContiguousToPtr,
	"acl.util.ptr_to_numpy":            ptrToNumpy,
	"aclx.write":                       writeNumbers,
	"aclx.read":                        readNumbers,
	"aclx.view":                        newView,
	"aclx.launch":                      launch,
	"aclx.copy_async":                  copyOnHost,
	"aclx.findings":                    findings,
	"aclx.skip":                        skip,
	"read_file":                        readFile,
	"write_file":                       writeFile,
}

// A binding is a function of the table in one interpreter.
type binding struct {
	*Bindings
	f     *acl.Func
	spare *call // nil while it is in use, as by another thread
}

// A call is one use of a function.
type call struct {
	*binding
	*acl.Call
	args Tuple
	// recent holds the last integer seen for each parameter. An address is a big
	// integer, slow to convert, and a loop passes the same one again and again.
	recent []starlark.Int

	runOwn func(*acl.Call) (acl.Value, error) // nil unless f is among ownFunctions
	result Value                              // of runOwn
}

func (b *binding) newCall() *call {
	c := &call{binding: b, Call: b.library.NewCall(b.f, &b.caller), recent: make([]starlark.Int, len(b.f.Params))}
	c.Remark = c.wrapped
	if run := ownFunctions[b.f.Name]; run != nil {
		c.runOwn = func(*acl.Call) (_ acl.Value, err error) {
			c.result, err = run(c)
			return acl.Value{}, err
		}
	}
	return c
}

func (b *binding) invoke(args Tuple, keywords int) (Value, error) {
	c := b.spare
	if b.spare = nil; c == nil {
		c = b.newCall()
	}
	c.args = args
	result, err := c.run(keywords)
	c.args, c.result, b.spare = nil, nil, c
	if err != nil {
		return nil, exception(err)
	}
	return result, nil
}

func (c *call) run(keywords int) (Value, error) {
	holdsObjects, err := c.convert(keywords)
	if err == nil && len(c.addresses.crops) > 0 {
		c.checkCrops()
	}
	if err == nil && c.runOwn != nil {
		err = c.InvokeWith(c.runOwn)
	} else if err == nil {
		err = c.Invoke()
	}
	if holdsObjects { // a spare call must keep none alive
		clear(c.In)
		clear(c.recent)
	}
	if err != nil {
		return nil, err
	}
	return c.results()
}

// convert checks the shape of the call and fills c.In.
func (c *call) convert(keywords int) (holdsObjects bool, err error) {
	params := c.f.Params
	switch given := len(c.args); {
	case keywords > 0:
		return false, object.TypeError.Errorf("%s takes no keyword arguments; call it as %s", c.f.Name, c.f.Signature())
	case len(params) == 0: // pyACL does not look at the arguments
		return false, nil
	case given == len(params)-1 && params[given].Type.Optional:
		params, c.In[given], c.recent[given] = params[:given], acl.Null, starlark.Int{}
	case given != len(params) && c.f.Name == "acl.util.start_thread": // it leaves the message to CPython
		return false, object.TypeError.Errorf("function takes exactly %d arguments (%d given)", len(params), given)
	case given != len(params):
		return false, c.ParseError("got %s, but the call is %s", english.Count(given, "argument"), c.f.Signature())
	}
	for i := range params {
		p := &params[i]
		if n, ok := c.args[i].(starlark.Int); ok {
			if n == c.recent[i] && n != (starlark.Int{}) {
				continue
			}
			if v, ok := object.Int64(n); ok && p.Type.Kind.IsInteger() && holds(p.Type.Kind, v) {
				c.In[i].Word, c.In[i].Null, c.recent[i] = uint64(v), false, n
				continue
			}
		}
		holdsObjects, c.recent[i] = holdsObjects || !p.Type.Kind.IsInteger(), starlark.Int{}
		if c.In[i], err = c.fromScript(p.Name, p.Type, c.args[i]); err != nil {
			break
		}
	}
	return holdsObjects, err
}

// results shapes what a call gives back: nothing, one value, or a Tuple that ends with ret.
func (c *call) results() (Value, error) {
	f := c.f
	switch {
	case !f.NoCode && len(f.Results) == 0:
		return integer(c.Code), nil
	case f.NoCode && c.runOwn != nil:
		return c.result, nil
	case c.runOwn != nil && c.Code == 0:
		return Tuple{c.result, integer(0)}, nil
	case len(f.Results) == 0:
		return object.None, nil
	}
	results := make(Tuple, len(f.Results), len(f.Results)+1)
	for i, r := range f.Results {
		var err error
		if results[i], err = c.toScript(r.Type, &c.Out[i]); err != nil {
			return nil, err
		}
	}
	switch {
	case !f.NoCode:
		return append(results, integer(c.Code)), nil
	case len(results) == 1:
		return results[0], nil
	}
	return results, nil
}

// exception turns the table's errors into the script's.
func exception(err error) error {
	if misuse, ok := errors.AsType[*acl.Misuse](err); ok {
		if misuse.Class == "TypeError" {
			return object.TypeError.Errorf("%s", misuse.Message)
		}
		return object.ValueError.Errorf("%s", misuse.Message)
	}
	if lacking, ok := errors.AsType[*acl.Unsupported](err); ok {
		return object.Unsupported("%s", lacking.What)
	}
	return err
}
