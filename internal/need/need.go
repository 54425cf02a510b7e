// Package need is for tests that need more than Go. Where something is missing
// they skip and say so, but in CI they fail, since it installs everything.
package need

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// InCI reports whether the tests are running in CI.
func InCI() bool { return os.Getenv("CI") == "true" }

// Thing ends a test that needs what, unless missing is nil.
func Thing(t testing.TB, what string, missing error) {
	t.Helper()
	switch {
	case missing == nil:
	case InCI():
		t.Fatalf("CI needs %s: %v", what, missing)
	default:
		t.Skipf("skipped, since it needs %s: %v", what, missing)
	}
}

// Programs ends a test unless each of these is on the path.
func Programs(t testing.TB, names ...string) {
	t.Helper()
	for _, name := range names {
		_, err := exec.LookPath(name)
		Thing(t, name, err)
	}
}

// Command ends a test unless a command succeeds.
func Command(t testing.TB, argv ...string) {
	t.Helper()
	if out, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
		Thing(t, fmt.Sprintf("%q to work", argv), fmt.Errorf("%w\n%s", err, out))
	}
}
