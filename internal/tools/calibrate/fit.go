package calibrate

import "math"

// A sample is the time that a task of some size took, in nanoseconds.
type sample struct{ bytes, time float64 }

// A line is latency + perByte*bytes, in nanoseconds.
type line struct{ latency, perByte float64 }

// fit returns the line with the least sum of squared relative errors. Absolute
// errors would let the largest size decide everything.
func fit(samples []sample) line {
	// Dividing by the time gives: latency*u + perByte*v = 1.
	var uu, uv, vv, su, sv float64
	for _, s := range samples {
		u, v := 1/s.time, s.bytes/s.time
		uu, uv, vv, su, sv = uu+u*u, uv+u*v, vv+v*v, su+u, sv+v
	}
	determinant := uu*vv - uv*uv
	l := line{(su*vv - sv*uv) / determinant, (sv*uu - su*uv) / determinant}
	if l.latency > 0 && l.perByte > 0 {
		return l
	}
	return line{0, slope(samples, 0)}
}

// slope is fit for a line whose latency is known.
func slope(samples []sample, latency float64) float64 {
	var vv, wv float64
	for _, s := range samples {
		v, w := s.bytes/s.time, 1-latency/s.time
		vv, wv = vv+v*v, wv+w*v
	}
	return wv / vv
}

// crossing returns the size from which the other line is the lower, or 0 if it has no better rate.
func (l line) crossing(other line) float64 {
	if l.perByte <= other.perByte {
		return 0
	}
	return (other.latency - l.latency) / (l.perByte - other.perByte)
}

// worstError returns the largest relative error at sizes of 1 MiB and more.
func (l line) worstError(samples []sample) (worst float64) {
	for _, s := range samples {
		if s.bytes >= 1<<20 {
			worst = max(worst, math.Abs((l.latency+l.perByte*s.bytes)/s.time-1))
		}
	}
	return worst
}
