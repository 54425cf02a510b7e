package runs

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/runtime"
)

// Settings says where the values of a run's flags go.
type Settings struct {
	Runtime *runtime.Config
	Faults  *[]acl.Fault
	Outputs *Outputs
	Process *Process
}

// Outputs are what a run is asked to leave.
type Outputs struct {
	Report, Trace string
	Profile       bool
}

// Process holds the flags that only a real process has.
type Process struct {
	Stacks       bool
	AddressSpace int64
}

// A Flag is one flag. Without an operand it is a switch.
type Flag struct {
	Name, Operand, Summary string
	Set                    func(string) error
	ForProcesses           bool // the interpreter has no use for it
}

// Flags lists the flags that every way in takes.
func (s Settings) Flags() []Flag {
	rt := s.Runtime
	return []Flag{
		{"product", "NAME", "device profile, by name or JSON file (default a2); test takes all", NonEmpty(&rt.Product), false},
		{"devices", "N", "number of devices", Positive(&rt.Devices), false},
		{"run-mode", "host|device", "where the program runs; in device, it can reach device memory", NonEmpty(&rt.RunMode), false},
		{"model", "A.om=B.onnx", "compute the results of A from B; repeatable", s.addModel, false},
		{"strict", "", "no conveniences, and portability warnings are errors", SwitchOn(&rt.Strict), false},
		{"no-check", "", "do not track ordering and initialisation", SwitchOn(&rt.NoCheck), false},
		{"werror", "", "count warnings as errors", SwitchOn(&rt.WarningsAsErrors), false},
		{"seed", "N", "pick another interleaving of threads (default 0)", s.setSeed, false},
		{"fail", "FUNC:N=CODE", "make the Nth call of FUNC return CODE; repeatable", s.addFault, false},
		{"report", "FILE", "write findings as JSON, or as SARIF if FILE ends in .sarif", NonEmpty(&s.Outputs.Report), false},
		{"trace", "FILE", "write the timeline for Perfetto, or as a page if FILE ends in .html", NonEmpty(&s.Outputs.Trace), false},
		{"profile", "", "print where the time went, with advice", SwitchOn(&s.Outputs.Profile), false},
		{"max-memory", "SIZE", "stop at this much memory, as in 512MiB", size(&rt.MaxMemory), false},
		{"max-findings", "N", "keep this many distinct errors, and as many warnings", Positive(&rt.MaxFindings), false},
		{"stacks", "", "exec: note the callers of each C call, and not only its line", SwitchOn(&s.Process.Stacks), true},
		{"address-space", "SIZE", "exec: reserve this much address space for blocks (default 4TiB)", size(&s.Process.AddressSpace), true},
	}
}

// IsInput reports whether a flag names path as a file to read.
func (s Settings) IsInput(path string) bool {
	names := []string{s.Runtime.Product}
	for om, onnx := range s.Runtime.Models {
		names = append(names, om, onnx)
	}
	return SameFileAsAny(path, names)
}

// Anchored returns the flag with a value, as one argument that means the same in any folder.
func (f Flag) Anchored(value string) string {
	if f.Name == "product" || f.Name == "model" {
		parts := strings.Split(value, "=")
		for i, part := range parts {
			isPath := i == len(parts)-1 || filepath.Base(part) != part // a bare name stands for a model in any folder
			if info, err := os.Stat(part); err == nil && !info.IsDir() && isPath {
				parts[i], _ = filepath.Abs(part)
			}
		}
		value = strings.Join(parts, "=")
	}
	return "--" + f.Name + "=" + value
}

func (s Settings) setSeed(text string) (err error) {
	if s.Runtime.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
		return fmt.Errorf("%q is not a whole number from 0 up", text)
	}
	return nil
}

func (s Settings) addModel(spec string) error {
	name, source, found := strings.Cut(spec, "=")
	if !found || name == "" || source == "" {
		return fmt.Errorf("%q is not of the form A.om=B.onnx", spec)
	}
	_, err := os.Stat(source)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", source, WithoutPath(err))
	}
	// The program may change its folder. A bare name stands for a model in any folder.
	if _, err := os.Stat(name); err != nil && filepath.Base(name) != name {
		return fmt.Errorf("cannot read %s: %w", name, WithoutPath(err))
	} else if filepath.Base(name) != name {
		name, _ = filepath.Abs(name) // it fails only without a working folder, and Stat has just used that
	}
	if s.Runtime.Models == nil {
		s.Runtime.Models = map[string]string{}
	}
	s.Runtime.Models[name], err = filepath.Abs(source)
	return err
}

func (s Settings) addFault(spec string) error {
	fault, err := acl.ParseFault(spec)
	*s.Faults = append(*s.Faults, fault)
	return err
}
