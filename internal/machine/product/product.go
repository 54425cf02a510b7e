// Package product describes devices as data: what each one supports, how much
// it holds and how fast it moves bytes.
//
// A [Profile] is a few feature flags and one [Figure] per [Quantity]. Every
// figure says whether it is sourced, measured or assumed. figure.go lists the
// quantities, and chip.go has what follows from a chip's name. The built-in profiles
// are in atlas.go and nvidia.go, their rules for pictures in media.go, users'
// JSON files in file.go, and the tables that the command prints in table.go.
package product

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// Default names the profile used when none is chosen.
const Default = "a2"

// MaxDevices is the most devices that one system may have.
const MaxDevices = 64

// A Profile describes one kind of device. Each call that returns one returns a
// fresh copy, which the caller may change.
type Profile struct {
	Name    string // as given to --product
	Title   string // the vendor's name for it
	SoC     string // what get_soc_name returns
	Devices int    // how many there are unless the user says otherwise

	ReduceTypes []dtype.Type
	Features
	Media   Media
	Figures [NumQuantities]Figure
}

// Features are the yes-or-no differences between products.
type Features struct {
	// SumOnly means that the vendor's runtime refuses to reduce with MAX or MIN.
	SumOnly bool `json:"sum_only"`
	// LocalCopy allows copies within one device.
	LocalCopy bool `json:"local_copy"`
	// NoLocalCopy2D means that a queued 2D copy cannot go from device to device.
	NoLocalCopy2D bool `json:"no_local_copy_2d"`
	// NoWaitTimeout means that waits for events cannot be given a time limit.
	NoWaitTimeout bool `json:"no_wait_timeout"`
	// PeerAccess allows one device to open another's memory.
	PeerAccess bool `json:"peer_access"`
	// OpenPeerCopy allows copies between devices before peer access is enabled.
	OpenPeerCopy bool `json:"open_peer_copy"`
	// PaddedMalloc means that malloc takes 32 bytes more than the rounded size.
	PaddedMalloc bool `json:"padded_malloc"`
	// TwoDefaultStreams means that a context counts twice against MaxStreams.
	TwoDefaultStreams bool `json:"two_default_streams"`
	// HostRegister allows existing host memory to be pinned and mapped.
	HostRegister bool `json:"host_register"`
	// StreamControl allows stream_abort, value_write and value_wait.
	StreamControl bool `json:"stream_control"`
	// Integrated means that host and device share one memory, as on a Jetson.
	// A managed block then never moves, and belongs to one side at a time.
	Integrated bool `json:"integrated"`
}

// Reduces reports whether reduce_async takes elements of type t.
func (p *Profile) Reduces(t dtype.Type) bool { return slices.Contains(p.ReduceTypes, t) }

// Value returns the figure for q, in the unit that ends q's name.
func (p *Profile) Value(q Quantity) float64 { return p.Figures[q].Value }

// Count returns a figure that is a whole number, such as MaxStreams.
func (p *Profile) Count(q Quantity) int { return int(p.Value(q)) }

// MemoryBytes returns the size of one device's memory.
func (p *Profile) MemoryBytes() int64 { return int64(p.Value(MemorySize) * (1 << 30)) }

// set replaces the given figures and returns p.
func (p *Profile) set(f figures) *Profile {
	for q, figure := range f {
		if figure.Basis != "" {
			p.Figures[q] = figure
		}
	}
	return p
}

var builtins = [...]struct {
	name  string
	build func() *Profile
}{
	{"a2", atlasA2},
	{"a3", atlasA3},
	{"350", atlas350},
	{"200i", atlas200I},
	{"inference", atlasInference},
	{"training", atlasTraining},
	{"310", ascend310},
	{"jetson-tx1", jetsonTX1},
	{"jetson-xavier", jetsonXavier},
	{"h200", h200},
}

// AtlasNames returns the names of the six Atlas profiles, which come first.
func AtlasNames() []string {
	names := Names()
	return names[:slices.Index(names, "310")]
}

// Names returns the names of the built-in profiles.
func Names() []string {
	names := make([]string, len(builtins))
	for i, b := range builtins {
		names[i] = b.name
	}
	return names
}

// Builtin returns the built-in profile of that name, in any letter case.
// The empty name means Default.
func Builtin(name string) (*Profile, bool) {
	if name == "" {
		name = Default
	}
	for _, b := range builtins {
		if strings.EqualFold(b.name, name) {
			p := b.build()
			p.Name = b.name
			return p, true
		}
	}
	return nil, false
}

// Load returns the built-in profile of that name, or else reads it as a file.
func Load(name string) (*Profile, error) {
	if p, ok := Builtin(name); ok {
		return p, nil
	}
	f, err := os.Open(name)
	if err != nil {
		if os.IsNotExist(err) && !strings.ContainsAny(name, `./\`) {
			return nil, fmt.Errorf("unknown product %q: choose %s, or a profile's JSON file", name, strings.Join(Names(), ", "))
		}
		return nil, fmt.Errorf("cannot read the product profile: %w", err)
	}
	defer f.Close() //nolint:errcheck // only read
	return Read(name, f)
}
