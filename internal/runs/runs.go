// Package runs has what a run is given and what it leaves, whichever way it came
// in: the aclsh command and the C library read the same flags and write the same files.
//
//	flags.go        the flags of a run, and values.go how their values are read
//	environment.go  those flags in ACLSH_OPTIONS
//	directive.go    the comments by which a source file speaks to aclsh
//	outfile.go      the files that flags name
//	gather.go       how processes hand their results to `aclsh exec`
package runs

import (
	"fmt"
	"os"
	"runtime/debug"

	"golang.org/x/term"

	"github.com/aclsh/aclsh/internal/report/trace"
)

// release is the version that a build from a checkout reports.
const release = "0.2.0"

// Version returns aclsh's version, with its commit if that is known.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return fmt.Sprintf("%s+%.7s", release, s.Value)
			}
		}
	}
	return release
}

// WantsColor reports whether what is written to f should be coloured.
func WantsColor(f *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(f.Fd()))
}

// TerminalStyle returns the width and the colours that suit f.
func TerminalStyle(f *os.File) trace.Style {
	width, _, _ := term.GetSize(int(f.Fd())) // 0, off a terminal, gives the default
	return trace.Style{Width: width, Color: WantsColor(f)}
}

// The exit statuses that the command and a real process share.
const (
	StatusUsage       = 2
	StatusFindings    = 3
	StatusUnsupported = 4
	StatusLimit       = 5
)
