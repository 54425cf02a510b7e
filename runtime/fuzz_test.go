package runtime_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

// A monkey calls the System's methods at random, from two threads and from
// callbacks. Most arguments are values that earlier calls returned.
type monkey struct {
	*rig
	rng     *rand.Rand
	methods []reflect.Value
	pool    map[reflect.Type][]reflect.Value
}

func (m *monkey) keep(values ...any) {
	for _, v := range values {
		m.pool[reflect.TypeOf(v)] = append(m.pool[reflect.TypeOf(v)], reflect.ValueOf(v))
	}
}

func (m *monkey) argument(t reflect.Type) reflect.Value {
	v, known := reflect.New(t).Elem(), m.pool[t]
	switch odd := []int64{0, 1, -1, 3, 1 << 40, math.MaxInt64, math.MinInt64}[m.rng.IntN(7)]; {
	case m.rng.IntN(30) == 0 && v.CanInt():
		v.SetInt(odd)
	case m.rng.IntN(30) == 0 && v.CanUint():
		v.SetUint(uint64(odd))
	case len(known) > 0:
		v.Set(known[m.rng.IntN(len(known))])
		if t == reflect.TypeFor[runtime.Ptr]() && m.rng.IntN(4) == 0 {
			v.SetUint(v.Uint() + 8*m.rng.Uint64N(9))
		}
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			field.Set(m.argument(field.Type()))
		}
	case t.Kind() == reflect.Slice:
		v = reflect.Append(v, m.argument(t.Elem()), m.argument(t.Elem()))
	}
	return v
}

func (m *monkey) call() (err error) {
	method := m.methods[m.rng.IntN(len(m.methods))]
	var args []reflect.Value
	for t := range method.Type().Ins() {
		args = append(args, m.argument(t))
	}
	for _, result := range method.Call(args) {
		if e, failed := result.Interface().(error); failed {
			err = e
		} else if result.CanUint() && !result.IsZero() {
			m.keep(result.Interface())
		}
	}
	if _, isCode := errors.AsType[*runtime.Error](err); err != nil && !isCode && !errors.Is(err, runtime.ErrDeadlock) && !errors.Is(err, runtime.ErrClosed) {
		m.t.Errorf("an error with no code: %v", err)
	}
	return err
}

func playMonkey(t *testing.T, seed uint64) {
	config := runtime.Config{Product: []string{"a2", "a2", "jetson-xavier", "inference"}[seed%4], NoCheck: seed%7 == 0, MaxFindings: 1000}
	if seed%3 == 0 {
		config.Backend = eager()
	}
	m := &monkey{rig: newRig(t, config), rng: rand.New(rand.NewPCG(seed, 2)), pool: make(map[reflect.Type][]reflect.Value)}
	for method, value := range reflect.ValueOf(m.System).Methods() {
		switch method.Name {
		case "Close", "Go", "Findings":
		case "ResetDevice", "ResetDeviceForce", "CreateContext", "DestroyContext":
			if seed%5 == 0 { // they leave little else to succeed
				m.methods = append(m.methods, value)
			}
		default:
			m.methods = append(m.methods, value)
		}
	}
	m.keep(m.a, m.b, runtime.DefaultStream, m.dev, m.dev2, m.pin, must(m.MallocManaged(size, runtime.OwnerHost)), m.CurrentThread(),
		must(m.CreateEvent()), must(m.CreateEventWithFlags(runtime.EventSync)), must(m.CreateNotify()),
		0, 0, 8, 8, 64, 64, true, false, time.Millisecond, runtime.Forever, runtime.AnyDirection, runtime.Sum,
		runtime.EventSync|runtime.EventTimed, runtime.OwnerHost, runtime.OwnerDevices, make([]byte, 64),
		func() error { _ = m.call(); return nil }, func(runtime.Exception) error { return nil },
		func(i int, views [][]byte) { views[0][i]++ })
	m.keep(m.Go(func() {
		_ = m.SetDevice(0)
		for i := 0; i < 100 && !errors.Is(m.call(), runtime.ErrClosed); i++ {
		}
	}))
	for range 300 {
		_ = m.call()
	}
	bridge.Of(m.System).Inspector.Streams()
	m.ok(m.Close())
	for _, f := range m.Findings() {
		if f.Message == "" || f.Count < 1 {
			t.Errorf("a malformed finding: %+v", f)
		}
	}
}

// No sequence of calls may panic or hang.
func FuzzCalls(f *testing.F) {
	for seed := range uint64(60) {
		f.Add(seed)
	}
	f.Add(uint64(5087)) // a wait expires with the clock at its horizon
	f.Fuzz(playMonkey)
}
