package cuda_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/tools/cli"
	"github.com/aclsh/aclsh/runtime"
	"github.com/aclsh/aclsh/runtime/cuda"
	"github.com/aclsh/aclsh/runtime/cuda/internal/simulator"
)

// The test binary is also the aclsh command, when this variable names its GPUs.
const gpusVariable = "ACLSH_TEST_GPUS"

// A machine is where the cuda back end runs.
type machine struct {
	name    string
	devices int
}

const simulatedDevices = 2

func TestMain(m *testing.M) {
	switch os.Getenv(gpusVariable) {
	case "GPU":
		os.Exit(cli.Main(os.Args[1:], cuda.Open))
	case "Simulator":
		os.Exit(cli.Main(os.Args[1:], func() (runtime.Backend, error) { return cuda.OpenSimulated(simulator.New(simulatedDevices)) }))
	}
	m.Run()
}

func onEachMachine(t *testing.T, test func(*testing.T, machine)) {
	t.Run("Simulator", func(t *testing.T) { test(t, machine{"Simulator", simulatedDevices}) })
	t.Run("GPU", func(t *testing.T) {
		gpus := cuda.OpenOrSkip(t)
		t.Cleanup(func() { _ = gpus.Close() })
		test(t, machine{"GPU", len(gpus.Info().Devices)})
	})
}

type finding struct {
	Kind, Severity, File, Message, Hint string
	Line, Count, Code                   int
}

type result struct {
	status         int
	stdout, stderr string
	findings       []finding
}

func (m machine) run(t *testing.T, backend string, args ...string) result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // only against a hang
	defer cancel()
	reportFile := filepath.Join(t.TempDir(), "report.json")
	flags := []string{"--backend", backend, "--product", "h200", "--devices", fmt.Sprint(m.devices), "--report", reportFile}
	cmd := exec.CommandContext(ctx, os.Args[0], append(flags, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), gpusVariable+"="+m.name, "GORACE=atexit_sleep_ms=0"), &stdout, &stderr
	runErr := cmd.Run()

	var report struct{ Findings []finding }
	data, err := os.ReadFile(reportFile)
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	if err != nil {
		t.Fatalf("on %s: %v, and no report: %v\n%s", backend, runErr, err, &stderr)
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String(), report.Findings}
}

// TestConformance runs each script on both back ends. All must give the same
// findings, and those whose behaviour is defined the same output, times aside.
func TestConformance(t *testing.T) {
	onEachMachine(t, func(t *testing.T, m machine) {
		patterns := []string{"testdata/*.py", "../../scripts/*.py", "../../scripts/bugs/*", "../../tests/cases/[0-9]*.py"}
		if m.name == "GPU" {
			patterns = append(patterns, "../../scripts/memory/*") // too much work for the simulator
		}
		for _, pattern := range patterns {
			paths, _ := filepath.Glob(pattern)
			for _, path := range paths {
				t.Run(filepath.Base(path), func(t *testing.T) {
					t.Parallel()
					m.checkScript(t, path)
				})
			}
		}
	})
}

var (
	firstLineFlags = regexp.MustCompile(`^# aclsh (-.*)`)
	expectation    = regexp.MustCompile(`# finds: ([a-z-]+)`)
	printedTime    = regexp.MustCompile(` *[\d.]+ (us|ms|GB/s)\b`)
	usesTwoDevices = regexp.MustCompile(`peer`)
)

func (m machine) checkScript(t *testing.T, path string) {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if m.devices < 2 && usesTwoDevices.Match(source) {
		t.Skip("needs two GPUs")
	}
	args := []string{path}
	if flags := firstLineFlags.FindSubmatch(source); flags != nil {
		args = append(strings.Fields(string(flags[1])), path)
	}
	if m.name == "Simulator" && filepath.Base(path) == "pipeline.py" {
		args = append(args, "--length", "1024") // it interprets every element's PTX
	}
	want, got := m.run(t, "cpu", args...), m.run(t, "cuda", args...)
	if want.status != 0 && len(want.findings) == 0 {
		t.Fatalf("the script does not run on the CPU:\n%s", want.stderr)
	}
	if filepath.Dir(path) == "testdata" {
		checkExpectations(t, source, want)
	}
	if !slices.Equal(got.findings, want.findings) || got.status != want.status {
		t.Fatalf("cpu, status %d:\n%s\ncuda, status %d:\n%s", want.status, want.stderr, got.status, got.stderr)
	}
	undefined := slices.ContainsFunc(want.findings, func(f finding) bool {
		return f.Kind == "race" || f.Kind == "uninitialized" || f.Kind == "free-in-flight"
	})
	if !undefined && printedTime.ReplaceAllString(got.stdout, "") != printedTime.ReplaceAllString(want.stdout, "") {
		t.Errorf("cpu printed:\n%s\ncuda printed:\n%s", want.stdout, got.stdout)
	}
}

// checkExpectations keeps a script from conforming by failing early on both.
func checkExpectations(t *testing.T, source []byte, r result) {
	if r.status != 0 && r.status != 3 || r.stdout == "" {
		t.Fatalf("the script did not run to its end:\n%s", r.stderr)
	}
	expected := map[string]bool{"failed-call": true, "portability": true}
	for _, match := range expectation.FindAllSubmatch(source, -1) {
		kind := string(match[1])
		if expected[kind] = true; !slices.ContainsFunc(r.findings, func(f finding) bool { return f.Kind == kind }) {
			t.Errorf("no %s was found:\n%s", kind, r.stderr)
		}
	}
	for _, f := range r.findings {
		if !expected[f.Kind] {
			t.Errorf("line %d: %s: %s", f.Line, f.Kind, f.Message)
		}
	}
}

func TestTimesAreMeasured(t *testing.T) {
	onEachMachine(t, func(t *testing.T, m machine) {
		traceFile := filepath.Join(t.TempDir(), "trace.json")
		got := m.run(t, "cuda", "--profile", "--trace", traceFile, "../../scripts/two_streams.py")
		if got.status != 0 || !strings.Contains(got.stderr, "measured") {
			t.Errorf("got status %d and the profile\n%s", got.status, got.stderr)
		}
		data, _ := os.ReadFile(traceFile)
		var trace struct {
			TraceEvents []struct {
				Name, Ph string
				Dur      float64
			}
		}
		if err := json.Unmarshal(data, &trace); err != nil || !bytes.Contains(data, []byte("measured")) {
			t.Fatalf("%v in the trace\n%s", err, data)
		}
		for _, e := range trace.TraceEvents {
			if e.Ph == "X" && strings.Contains(e.Name, "H2D") && e.Dur > 0 {
				return
			}
		}
		t.Errorf("the upload has no time in the trace\n%s", data)
	})
}

func TestEndlessKernelObeysLimits(t *testing.T) {
	const script = `
def spin(i):
    while True:
        pass
aclx.launch(spin, 1, (), 0)
print(acl.rt.synchronize_stream_with_timeout(0, 20))
acl.rt.synchronize_stream(0)
print("not reached")`
	onEachMachine(t, func(t *testing.T, m machine) {
		if got := m.run(t, "cuda", "--max-steps", "100000", "-c", script); got.status != 5 || got.stdout != "507046\n" {
			t.Errorf("with a limit on steps: %+v", got)
		}
		if got := m.run(t, "cuda", "--timeout", "2s", "-c", script); got.status != 5 || strings.Contains(got.stdout, "not reached") {
			t.Errorf("with a limit on time: %+v", got)
		}
	})
}
