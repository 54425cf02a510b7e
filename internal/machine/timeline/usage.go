package timeline

import "time"

// ComputeTime returns for how long a device's compute engine has been busy so far.
func (m *Model) ComputeTime(device int) time.Duration {
	engine := m.engines.calendar(Engine{Device: int16(device), Unit: Compute})
	ahead := time.Duration(0)
	for _, b := range engine.taken[engine.after(m.now):] {
		ahead += b.end - max(b.start, m.now)
	}
	return max(engine.total-ahead, 0)
}
