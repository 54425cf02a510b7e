package need

import "testing"

// An outcome notes how a test would have ended.
type outcome struct {
	testing.TB
	ended string
}

func (o *outcome) Fatalf(string, ...any) { o.ended = "failed" }
func (o *outcome) Skipf(string, ...any)  { o.ended = "skipped" }

func TestWhatIsMissingFailsOnlyInCI(t *testing.T) {
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		program, command, met := &outcome{TB: t}, &outcome{TB: t}, &outcome{TB: t}
		Programs(program, "aclsh-no-such-program")
		Command(command, "aclsh-no-such-program")
		Thing(met, "nothing", nil)
		if program.ended != want || command.ended != want || met.ended != "" {
			t.Errorf("with CI=%q, the tests ended as %q, %q and %q", ci, program.ended, command.ended, met.ended)
		}
	}
}
