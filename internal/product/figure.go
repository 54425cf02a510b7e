package product

import (
	"fmt"
	"math"
	"strings"
)

// A Basis says how far a figure can be trusted.
type Basis string

// The bases of a figure.
const (
	Sourced  Basis = "sourced"  // published by the vendor or a third party
	Measured Basis = "measured" // fitted to a card by aclsh calibrate
	Assumed  Basis = "assumed"  // a guess of the right order of magnitude
)

// A Figure is a number with its provenance.
type Figure struct {
	Value  float64 `json:"value"`
	Basis  Basis   `json:"basis"`
	Source string  `json:"source,omitempty"` // where it is from, or why it is plausible
}

// figures is a sparse set of figures: those with no Basis are absent.
type figures [NumQuantities]Figure

func sourced(v float64, source string) Figure { return Figure{v, Sourced, source} }
func assumed(v float64, reason string) Figure { return Figure{v, Assumed, reason} }

// A Quantity names one figure of a profile. Latencies are in microseconds and
// rates in GB/s (10⁹ bytes). A task lasts its latency plus its bytes over its
// rate, and a transfer's bytes count once, not as read plus written.
type Quantity int

// The quantities. The table below says what each one means.
const (
	MemorySize Quantity = iota
	MaxStreams
	MaxEvents
	MaxNotifies
	QueueDepth
	CopyEngines

	CallLatency
	QueueLatency
	SyncLatency
	EventLatency

	H2DLatency
	H2DRate
	D2HLatency
	D2HRate
	PageableH2DLatency
	PageableH2DRate
	PageableD2HLatency
	PageableD2HRate
	HostRate
	HostPinnedRate
	D2DLatency
	D2DRate
	PeerLatency
	PeerRate
	MemsetLatency
	MemsetRate
	ReduceLatency
	ReduceRate

	KernelLatency
	ComputeRate
	MemoryRate
	MappedRate
	RemoteRate
	ManagedLatency
	ManagedRate

	NumQuantities
)

var quantities = [NumQuantities]struct{ key, meaning string }{
	MemorySize:  {"memory_gib", "Memory of one device"},
	MaxStreams:  {"max_streams", "Streams per device, default streams included"},
	MaxEvents:   {"max_events", "Events per device"},
	MaxNotifies: {"max_notifies", "Notifies per device"},
	QueueDepth:  {"queue_depth", "Tasks that one stream holds"},
	CopyEngines: {"copy_engines", "1: all copies share an engine; 2: copies out have their own; 3: so do copies within the device"},

	CallLatency:  {"call_us", "Host time of a call that queues nothing"},
	QueueLatency: {"queue_us", "Host time to queue a task"},
	SyncLatency:  {"sync_us", "From the end of a task until a waiting host runs again"},
	EventLatency: {"event_us", "Stream time of a task that moves nothing, such as a record or a wait"},

	H2DLatency:         {"h2d_us", "Copy from pinned host memory: latency"},
	H2DRate:            {"h2d_gbps", "Copy from pinned host memory: rate"},
	D2HLatency:         {"d2h_us", "Copy to pinned host memory: latency"},
	D2HRate:            {"d2h_gbps", "Copy to pinned host memory: rate"},
	PageableH2DLatency: {"pageable_h2d_us", "Copy from pageable memory: latency"},
	PageableH2DRate:    {"pageable_h2d_gbps", "Copy from pageable memory: rate"},
	PageableD2HLatency: {"pageable_d2h_us", "Copy to pageable memory: latency"},
	PageableD2HRate:    {"pageable_d2h_gbps", "Copy to pageable memory: rate"},
	HostRate:           {"host_gbps", "The CPU copying or filling host memory"},
	HostPinnedRate:     {"host_pinned_gbps", "The CPU using pinned memory; below host_gbps where that is uncached"},
	D2DLatency:         {"d2d_us", "Copy within a device: latency"},
	D2DRate:            {"d2d_gbps", "Copy within a device: rate"},
	PeerLatency:        {"peer_us", "Copy between two devices: latency"},
	PeerRate:           {"peer_gbps", "Copy between two devices: rate, one direction"},
	MemsetLatency:      {"memset_us", "Fill of device memory: latency"},
	MemsetRate:         {"memset_gbps", "Fill of device memory: rate"},
	ReduceLatency:      {"reduce_us", "Reduce: latency"},
	ReduceRate:         {"reduce_gbps", "Reduce: rate, in bytes of destination"},

	KernelLatency:  {"kernel_us", "Start of a kernel"},
	ComputeRate:    {"compute_gops", "A kernel's arithmetic, in 10^9 operations a second"},
	MemoryRate:     {"memory_gbps", "A kernel using its device's memory, each byte once"},
	MappedRate:     {"mapped_gbps", "A kernel using mapped host memory, every access"},
	RemoteRate:     {"remote_gbps", "A kernel using another device's memory, every access"},
	ManagedLatency: {"managed_us", "Managed memory changing sides on demand: latency"},
	ManagedRate:    {"managed_gbps", "Managed memory changing sides on demand: page faults, or cache upkeep if integrated"},
}

// String returns the quantity's key in a profile file.
func (q Quantity) String() string { return quantities[q].key }

// bounds returns the values that q may take. They keep every modelled time and
// size far inside an int64.
func (q Quantity) bounds() (least, most float64, whole bool) {
	switch key := q.String(); {
	case q == CopyEngines:
		return 1, 3, true
	case q == MemorySize:
		return 1.0 / 1024, 4096, false
	case strings.HasSuffix(key, "_us"):
		return 0.001, 1e6, false
	case strings.HasSuffix(key, "_gbps"), q == ComputeRate:
		return 0.001, 1e9, false
	}
	return 1, 1 << 20, true
}

// check says what is wrong with f as a figure for q.
func (q Quantity) check(f Figure) error {
	least, most, whole := q.bounds()
	switch {
	case !(f.Value >= least && f.Value <= most): // written so that NaN fails
		return fmt.Errorf("must be between %s and %s, not %v", number(least), number(most), f.Value)
	case whole && f.Value != math.Trunc(f.Value):
		return fmt.Errorf("must be a whole number, not %v", f.Value)
	case f.Basis != Sourced && f.Basis != Measured && f.Basis != Assumed:
		return fmt.Errorf("its basis must be %q, %q or %q, not %q", Sourced, Measured, Assumed, f.Basis)
	}
	return nil
}
