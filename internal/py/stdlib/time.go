package stdlib

import (
	"math"
	"time"

	"github.com/aclsh/aclsh/internal/py/object"
)

// startOfRun is what time.time() gives when a run starts: midnight UTC on 1 January 2025.
const startOfRun = 1735689600 * time.Second

func newTimeModule(m *machine) *object.Module {
	module := newModule("time", def("sleep(seconds, /)", sleep))
	var reader clockReader
	for _, name := range []string{"monotonic", "perf_counter", "process_time", "thread_time", "time"} {
		var origin time.Duration
		if name == "time" {
			origin = startOfRun
		}
		module.Set(name, query(name, func(m *machine) value { return object.Float((origin + reader.read(m)).Seconds()) }))
		module.Set(name+"_ns", query(name+"_ns", func(m *machine) value { return object.MakeInt(origin + reader.read(m)) }))
	}
	for _, name := range []string{"altzone", "daylight", "timezone"} {
		module.Set(name, object.MakeInt(0))
	}
	module.Set("tzname", tuple{str("UTC"), str("UTC")})
	borrow(m, module, "_calendar", "asctime ctime gmtime localtime mktime strftime strptime struct_time")
	return module
}

// A clockReader reads the clock for scripts. Script code takes no modelled
// time, so each reading is charged a little: otherwise a measured interval
// could be zero, and a loop that watches the clock would never end.
type clockReader struct {
	left    time.Duration // where the last reading left the clock
	repeats time.Duration // readings since anything else moved it
}

func (r *clockReader) read(m *machine) time.Duration {
	m.Sched.WatchClock()
	clock := m.Sched.Clock()
	now := clock.Now()
	if r.repeats++; now != r.left {
		r.repeats = 0
	}
	if clock.Now() == now { // a real clock has moved by itself
		clock.AdvanceTo(now + min(1+r.repeats/100, 1000)*time.Microsecond)
	}
	r.left = clock.Now()
	return now
}

// duration converts a number of seconds, rounding up as a timeout does.
func duration(m *machine, seconds value) (time.Duration, error) {
	s, err := m.AsFloat(seconds)
	switch {
	case object.Raised(err, object.TypeError):
		_, err = m.AsInt(seconds)
	case math.IsNaN(s):
		err = object.ValueError.Errorf("Invalid value NaN (not a number)")
	case math.Abs(s*1e9) >= math.MaxInt64:
		err = object.OverflowError.Errorf("timestamp too large to convert to C _PyTime_t")
	}
	return time.Duration(math.Ceil(s * 1e9)), err
}

func sleep(m *machine, args tuple) (value, error) {
	switch d, err := duration(m, args[0]); {
	case err != nil:
		return nil, err
	case d < 0:
		return nil, object.ValueError.Errorf("sleep length must be non-negative")
	case d == 0:
		return noResult(m.Sched.Yield())
	default:
		return noResult(m.Sched.Sleep(d))
	}
}
