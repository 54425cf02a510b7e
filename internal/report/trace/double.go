package trace

import (
	"fmt"
	"time"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// maxBatchSteps bounds the search from one upload for the next of its line.
const maxBatchSteps = 1024

// doubleBufferRule matches a line that uploads each batch only after the device has
// finished with the one before. The change queues each upload one batch earlier.
func doubleBufferRule() *rule {
	// The upload that is queued ahead reuses the buffer of the batch before the present one.
	var lastUser timeline.ID
	return &rule{
		name: "double-buffer", minSteps: 2,
		stake: func(at *cursor) time.Duration {
			next, user := nextBatch(at)
			if next == 0 || at.Step(next).Start < at.Step(user).End {
				return 0
			}
			return min(at.Step(next).Cost.Task, at.Step(user).End-at.step.End)
		},
		change: func(at *cursor, first bool, plan *timeline.Plan) {
			if first {
				lastUser = 0
			}
			plan.Behind = lastUser
			plan.Ahead, lastUser = nextBatch(at)
		},
		problem: func(_ Trace, s *suspect) string {
			return fmt.Sprintf("%d uploads of about %s each wait until the device has finished with the batch before",
				len(s.steps), english.ShortSize(s.bytes/int64(len(s.steps))))
		},
		fix: "double buffer: upload the next batch into a second buffer, on a stream of its own, while the device works on this one",
	}
}

// nextBatch returns the next upload of the cursor's line, and the last task before it
// that uses this upload's bytes. Both are 0 unless the device computes on those bytes
// in between, and the next upload is not made of what came back from it.
func nextBatch(at *cursor) (next, user timeline.ID) {
	upload := at.step
	if upload.Kind != timeline.Copy || upload.Route != timeline.HostToDevice || upload.ByKernel || !upload.HasTask() {
		return 0, 0
	}
	computes, written := false, []timeline.Range(nil)
	for id := at.id + 1; id <= min(at.Last(), at.id+maxBatchSteps); id++ {
		s := at.Step(id)
		switch used := at.Ranges(s); {
		case !isWork(s):
		case s.Site == upload.Site && s.Route == upload.Route:
			if !computes || timeline.Overlap(written, used[copySource:]) {
				return 0, 0
			}
			return id, user
		case timeline.Overlap(at.Ranges(upload)[:copySource], used):
			user, computes = id, computes || s.Kind != timeline.Copy
			fallthrough
		default:
			if s.Kind == timeline.Copy {
				written = append(written, used[:copySource]...)
			}
		}
	}
	return 0, 0
}

// copySource is where the source stands among the ranges of a copy, after the destination.
const copySource = 1
