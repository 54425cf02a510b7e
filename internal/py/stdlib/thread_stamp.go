package stdlib

// This file lets the library say exactly what orders two threads. A queue is built
// on a lock, but to take an item must tell only what the thread that put it knew.

import "github.com/aclsh/aclsh/internal/py/object"

// A stamp is the result of _thread._publish(), for _thread._observe.
type stamp struct {
	object.Base
	object.Stamp
}

// deafness is _thread._deaf. Inside "with _deaf:", a thread learns nothing from loads and locks.
type deafness struct{ object.Base }

var (
	stampType    = object.NewType("_thread._stamp")
	deafnessType = object.NewType("_thread._deafness")
)

func (stamp) Class() *object.Type    { return stampType }
func (deafness) Class() *object.Type { return deafnessType }

func init() {
	object.Define(stampType, func() object.Spec[stamp] { return object.Spec[stamp]{} })
	object.Define(deafnessType, func() object.Spec[deafness] {
		change := func(by int) func(deafness, *machine, tuple) (value, error) {
			return func(_ deafness, m *machine, _ tuple) (value, error) {
				m.Thread().Deaf += by
				return object.None, nil
			}
		}
		return object.Spec[deafness]{Methods: []object.Method[deafness]{method("__enter__", change(1)), method("__exit__", change(-1))}}
	})
}

func publish(m *machine) value {
	var s stamp
	m.Publish(&s.Stamp)
	return s
}

func observe(m *machine, args tuple) (value, error) {
	s, _ := args[0].(stamp)
	m.Observe(s.Stamp)
	return object.None, nil
}
