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

// The quantities.
const (
	MemorySize  Quantity = iota // memory of one device
	MaxStreams                  // streams per device, default streams included
	MaxEvents                   // events per device
	MaxNotifies                 // notifies per device
	QueueDepth                  // tasks that one stream holds
	CopyEngines                 // 1: shared; 2: copies out have their own; 3: so do copies within

	CallLatency  // host time of a call that queues nothing
	QueueLatency // host time to queue a task
	StartLatency // from then until an idle engine can start it
	SyncLatency  // from the end of a task until a waiting host runs again
	EventLatency // stream time of a task that moves nothing, such as a record or a wait

	H2DLatency // H2D and D2H are with pinned memory
	H2DRate
	D2HLatency
	D2HRate
	DuplexShare // the percentage of its rate that each direction keeps while both are busy
	PageableH2DLatency
	PageableH2DRate
	PageableD2HLatency
	PageableD2HRate
	SmallPageableSize // below it, the next two apply to a pageable copy either way
	SmallPageableLatency
	SmallPageableRate
	MediumPageableSize // likewise, for a copy that is not small
	MediumPageableLatency
	MediumPageableRate
	HostRate       // the CPU copying or filling host memory
	HostPinnedRate // the CPU using pinned memory; below host_gbps where that is uncached
	D2DLatency
	D2DRate
	PeerLatency
	PeerRate // copy between two devices: rate, one direction
	MemsetLatency
	MemsetRate
	ReduceLatency
	ReduceRate // reduce: rate, in bytes of destination
	CacheSize  // a copy or reduce that fits is taken to find its bytes there
	CacheRate  // and its rate then, in bytes of source plus destination

	KernelLatency // start of a kernel
	ComputeRate   // a kernel's arithmetic, in 10^9 operations a second
	MemoryRate    // a kernel using its device's memory, each byte once
	MappedRate    // a kernel using mapped host memory, every access
	RemoteRate    // a kernel using another device's memory, every access
	ManagedLatency
	ManagedRate // managed memory changing sides on demand: page faults, or cache upkeep if integrated

	MediaLatency  // start of a task of a media engine
	DecodeRate    // the JPEG decoder; media rates count the bytes of the uncompressed picture
	EncodeRate    // the JPEG encoder
	PNGRate       // the PNG decoder
	TransformRate // VPC, on the larger of its input and output

	NumQuantities
)

var keys = [NumQuantities]string{
	MemorySize:  "memory_gib",
	MaxStreams:  "max_streams",
	MaxEvents:   "max_events",
	MaxNotifies: "max_notifies",
	QueueDepth:  "queue_depth",
	CopyEngines: "copy_engines",

	CallLatency:  "call_us",
	QueueLatency: "queue_us",
	StartLatency: "start_us",
	SyncLatency:  "sync_us",
	EventLatency: "event_us",

	H2DLatency:            "h2d_us",
	H2DRate:               "h2d_gbps",
	D2HLatency:            "d2h_us",
	D2HRate:               "d2h_gbps",
	DuplexShare:           "duplex_percent",
	PageableH2DLatency:    "pageable_h2d_us",
	PageableH2DRate:       "pageable_h2d_gbps",
	PageableD2HLatency:    "pageable_d2h_us",
	PageableD2HRate:       "pageable_d2h_gbps",
	SmallPageableSize:     "small_pageable_mib",
	SmallPageableLatency:  "small_pageable_us",
	SmallPageableRate:     "small_pageable_gbps",
	MediumPageableSize:    "medium_pageable_mib",
	MediumPageableLatency: "medium_pageable_us",
	MediumPageableRate:    "medium_pageable_gbps",
	HostRate:              "host_gbps",
	HostPinnedRate:        "host_pinned_gbps",
	D2DLatency:            "d2d_us",
	D2DRate:               "d2d_gbps",
	PeerLatency:           "peer_us",
	PeerRate:              "peer_gbps",
	MemsetLatency:         "memset_us",
	MemsetRate:            "memset_gbps",
	ReduceLatency:         "reduce_us",
	ReduceRate:            "reduce_gbps",
	CacheSize:             "cache_mib",
	CacheRate:             "cache_gbps",

	KernelLatency:  "kernel_us",
	ComputeRate:    "compute_gops",
	MemoryRate:     "memory_gbps",
	MappedRate:     "mapped_gbps",
	RemoteRate:     "remote_gbps",
	ManagedLatency: "managed_us",
	ManagedRate:    "managed_gbps",

	MediaLatency:  "media_us",
	DecodeRate:    "jpeg_decode_gbps",
	EncodeRate:    "jpeg_encode_gbps",
	PNGRate:       "png_decode_gbps",
	TransformRate: "vpc_gbps",
}

// String returns the quantity's key in a profile file.
func (q Quantity) String() string { return keys[q] }

// bounds returns the values that q may take. They keep every modelled time and
// size far inside an int64.
func (q Quantity) bounds() (least, most float64, whole bool) {
	switch key := q.String(); {
	case q == CopyEngines:
		return 1, 3, true
	case q == DuplexShare:
		return 10, 100, false
	case q == StartLatency:
		return 0, 1e6, false
	case q == MemorySize:
		return 1.0 / 1024, 4096, false
	case strings.HasSuffix(key, "_mib"):
		return 0, 1 << 20, false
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
