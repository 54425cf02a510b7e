package acl

// This file builds the rows that the objects of acl.media have in common.

// media completes a row of acl.media from the end of its name, which C spells in camel case.
func media(name string, f Func) Func {
	f.Name, f.CName = "acl.media.dvpp_"+name, "acldvpp"+camel(name)
	return f
}

// mediaName returns such a row's name as the caller spells it.
func (c *Call) mediaName(name string) string {
	return new(media(name, Func{})).NameIn(c.Caller.Language)
}

// mediaLife returns the rows that create and destroy a descriptor or a config
// that starts as zeros. The parameter p is its handle.
func mediaLife[T any, P interface {
	*T
	trackable
}](name string, p Param, doc string) []Func {
	return []Func{
		media("create_"+name, Func{
			Results: []Result{{p.Name, p.Type}}, NoCode: true, Doc: doc,
			run: func(c *Call) (Value, error) { return number(c.track(P(new(T)), p.Type, "dvpp_destroy_"+name), nil) },
		}),
		mediaDestroy[P](name, p),
	}
}

// An ender has something to do when it is destroyed: it may refuse, or end others too.
type ender interface{ end(*Call) error }

func mediaDestroy[P trackable](name string, p Param) Func {
	return media("destroy_"+name, Func{
		Params: []Param{p}, Doc: "Destroys it, and frees no memory. A null handle is accepted.",
		run: func(c *Call) (Value, error) {
			if c.word(0) == 0 {
				return done(nil)
			}
			o, err := object[P](c, 0)
			if e, ok := any(o).(ender); ok && err == nil {
				err = e.end(c)
			}
			if err == nil {
				c.untrack(c.word(0))
			}
			return done(err)
		},
	})
}

// mediaField returns the rows that set and get one field of the object behind p.
func mediaField[T any](owner string, p, value Param, set func(*Call, T) error, get func(*Call, T) int) []Func {
	return []Func{
		media("set_"+owner+"_"+value.Name, Func{
			Params: []Param{p, value}, Doc: "Sets " + value.Doc + ".",
			run: method(func(c *Call, o T) (Value, error) { return done(set(c, o)) }),
		}),
		media("get_"+owner+"_"+value.Name, Func{
			Params: []Param{readOnly(p)}, Results: []Result{{value.Name, value.Type}}, NoCode: true, Doc: "Returns it.",
			run: getter(Value{}, func(c *Call, o T) Value { return integer(get(c, o)) }),
		}),
	}
}
