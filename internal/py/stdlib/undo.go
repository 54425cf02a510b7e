package stdlib

import "github.com/aclsh/aclsh/internal/py/object"

// A scriptUndo is a call that a library module wants made if the run is cut short.
type scriptUndo struct {
	fn   value
	args tuple
}

func (u *scriptUndo) Undo(m *machine) {
	_, _ = m.Call(u.fn, u.args...) // the failure that cut the run short is the one to tell of
}

// onAbort is _aclsh.on_abort. Its result is a function that withdraws the call.
func onAbort(m *machine, args tuple) (value, error) {
	t, u := m.Thread(), &scriptUndo{args[0], args[1].(tuple)}
	t.Begin(u)
	return query("finish", func(*machine) value { t.Finish(u); return object.None }), nil
}
