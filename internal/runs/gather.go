package runs

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/runtime"
)

// GatherVariable names the folder in which `aclsh exec` gathers results. Each process
// keeps a share there, and replaces it at each finding, since it may crash at any time.
const GatherVariable = "ACLSH_GATHER"

const (
	shareVersion   = 1
	shareExtension = ".share"
)

// A share is the results of one process.
type share struct {
	Version int
	Report  report.Report
	Failed  bool // it had an error that no test has taken for its own
}

// A Contributor is a process's place in the folder.
type Contributor struct{ stem string }

// Contribute returns the place of this process, or nil unless it runs under `aclsh exec`.
func Contribute() *Contributor {
	dir := os.Getenv(GatherVariable)
	if dir == "" {
		return nil
	}
	return &Contributor{filepath.Join(dir, fmt.Sprintf("%020d-%d", time.Now().UnixNano(), os.Getpid()))}
}

// TraceName returns the file for the process's timeline, of the same format as the one named.
func (c *Contributor) TraceName(named string) string { return c.stem + ".trace" + filepath.Ext(named) }

// Update replaces the process's share.
func (c *Contributor) Update(found report.Report, failed bool) error {
	file := &OutFile{name: c.stem + shareExtension, target: c.stem + shareExtension, isInput: NoInputs}
	return file.Write(func(w io.Writer) error { return json.NewEncoder(w).Encode(share{shareVersion, found, failed}) })
}

// NoInputs is for NewOutFile, where any file may be replaced.
func NoInputs(string) bool { return false }

// Gathered is the results of all the processes of a command, in the order of their first calls.
type Gathered struct {
	Report    report.Report
	Failed    bool
	Processes int
	Traces    []string
}

// Gather reads the folder.
func Gather(dir string) (all Gathered, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if strings.Contains(entry.Name(), ".trace") {
			all.Traces = append(all.Traces, path)
		} else if strings.HasSuffix(path, shareExtension) {
			if err := all.add(path); err != nil {
				return all, err
			}
		}
	}
	return all, err
}

func (all *Gathered) add(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var s share
	if json.Unmarshal(text, &s) != nil || s.Version != shareVersion {
		return fmt.Errorf("the program's library is from another version of aclsh than %s", Version())
	}
	all.Report, all.Failed = merge(all.Report, s.Report), all.Failed || s.Failed
	all.Processes++
	return nil
}

// merge adds another process's report to r. A finding that both have is counted, and listed once.
func merge(r, other report.Report) report.Report {
	earlier := len(r.Findings)
	for _, f := range other.Findings {
		same := func(g runtime.Finding) bool { return f.Kind == g.Kind && f.Frame == g.Frame && f.Message == g.Message }
		if i := slices.IndexFunc(r.Findings[:earlier], same); i >= 0 {
			r.Findings[i].Count += f.Count
		} else {
			r.Findings = append(r.Findings, f)
		}
	}
	r.Omitted, r.Incomplete, r.Stops = r.Omitted+other.Omitted, r.Incomplete || other.Incomplete, append(r.Stops, other.Stops...)
	return r
}
