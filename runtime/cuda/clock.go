package cuda

import "time"

// A wallClock is real time since the back end was opened, less the time that the
// driver took to compile kernels. A card is given its kernels compiled, so no task
// and no script should seem to take that long.
type wallClock struct {
	start  time.Time
	pauses []pause
}

// A pause is a stretch of real time since start.
type pause struct{ from, to time.Duration }

func (c *wallClock) Now() time.Duration { return c.at(c.real()) }

func (c *wallClock) AdvanceTo(t time.Duration) { time.Sleep(min(t-c.Now(), 10*time.Millisecond)) }

func (c *wallClock) real() time.Duration { return time.Since(c.start) }

// at returns what the clock showed at a real time.
func (c *wallClock) at(real time.Duration) time.Duration {
	shown := real
	for _, p := range c.pauses {
		shown -= max(min(real, p.to)-p.from, 0)
	}
	return shown
}

// pause stops the clock until the result is called. The GPUs must be idle, or the
// tasks that they run meanwhile would seem shorter.
func (c *wallClock) pause() (resume func()) {
	from := c.real()
	return func() { c.pauses = append(c.pauses, pause{from, c.real()}) }
}
