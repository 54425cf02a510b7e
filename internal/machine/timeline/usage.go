package timeline

import (
	"math"
	"time"
)

// ComputeTime returns for how long a device's compute engine has been busy so far.
func (m *Model) ComputeTime(device int) time.Duration {
	engine := m.engines.calendar(Engine{Device: int16(device), Unit: Compute})
	ahead := engine.busy(interval{m.now, math.MaxInt64})
	return max(engine.total-ahead, 0)
}
