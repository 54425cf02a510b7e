package product

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// Where the Atlas figures are from.
const (
	manual    = "CANN manual"
	cann      = "github.com/hicann/runtime, platform files"
	msmodel   = "github.com/Ascend/msmodeling, tensor_cast/device.py"
	hixl      = "github.com/hicann/hixl, benchmarks"
	memfabric = "github.com/Ascend/memfabric_hybrid, example/trans/perf"
	deepspeed = "github.com/deepspeedai/DeepSpeed/issues/8531, on a 910B4"
	press     = "third-party specifications"
)

func allReduceTypes() []dtype.Type {
	return []dtype.Type{dtype.Int8, dtype.Int16, dtype.Int32, dtype.Float16, dtype.BFloat16, dtype.Float32, dtype.Uint32}
}

// a2ReduceTypes returns all but uint32, which came with the 350.
func a2ReduceTypes() []dtype.Type {
	return slices.DeleteFunc(allReduceTypes(), func(t dtype.Type) bool { return t == dtype.Uint32 })
}

// card returns what every profile starts from: a card on PCIe 4.0 x16, whose
// memory a kernel uses at memoryRate. All else about it is assumed.
func card(title, soc string, memoryRate Figure) *Profile {
	const typical, pcie = "typical of accelerators", "typical of PCIe 4.0 x16"
	p := &Profile{
		Title: title, SoC: soc, Devices: 2, ReduceTypes: allReduceTypes(),
		Features: Features{LocalCopy: true, PeerAccess: true, PaddedMalloc: true, HostRegister: true},
		Media:    media910B(),
	}
	return p.set(figures{
		MaxStreams:  assumed(2048, "as on Atlas products"),
		MaxEvents:   assumed(65536, "as on Atlas products"),
		MaxNotifies: assumed(8192, "as on Atlas products"),
		QueueDepth:  assumed(2048, "as on Atlas products"),
		CopyEngines: assumed(3, typical),

		CallLatency:  assumed(1, typical),
		QueueLatency: assumed(3, typical),
		StartLatency: assumed(0, "counted in queue_us"),
		SyncLatency:  assumed(5, typical),
		EventLatency: assumed(0.5, typical),

		H2DLatency:         assumed(8, pcie),
		H2DRate:            assumed(23, pcie),
		D2HLatency:         assumed(8, pcie),
		D2HRate:            assumed(23, pcie),
		DuplexShare:        assumed(100, "PCIe has lanes for each direction"),
		PageableH2DLatency: assumed(15, pcie),
		PageableH2DRate:    assumed(10, "one core staging the bytes"),
		PageableD2HLatency: assumed(15, pcie),
		PageableD2HRate:    assumed(10, "one core staging the bytes"),
		HostRate:           assumed(12, "one server core"),
		HostPinnedRate:     assumed(12, "cached, so as host_gbps"),
		D2DLatency:         assumed(3, typical),
		D2DRate:            assumed(memoryRate.Value/2, "memory_gbps over one read and one write"),
		PeerLatency:        assumed(12, pcie),
		PeerRate:           assumed(20, pcie),
		MemsetLatency:      assumed(3, typical),
		MemsetRate:         assumed(memoryRate.Value, "as memory_gbps"),
		ReduceLatency:      assumed(3, typical),
		ReduceRate:         assumed(float64(int(memoryRate.Value/3*10))/10, "memory_gbps over two reads and one write"),

		SmallPageableSize:     assumed(0, "one core stages every size"),
		SmallPageableLatency:  assumed(15, "unused while small_pageable_mib is 0"),
		SmallPageableRate:     assumed(10, "unused while small_pageable_mib is 0"),
		MediumPageableSize:    assumed(0, "one core stages every size"),
		MediumPageableLatency: assumed(15, "unused while medium_pageable_mib is 0"),
		MediumPageableRate:    assumed(10, "unused while medium_pageable_mib is 0"),
		CacheSize:             assumed(0, "no gain from a cache is known"),
		CacheRate:             assumed(memoryRate.Value, "unused while cache_mib is 0"),

		KernelLatency:  assumed(5, typical),
		ComputeRate:    assumed(10000, "order of magnitude of its vector units"),
		MemoryRate:     memoryRate,
		MappedRate:     assumed(18, "a little under h2d_gbps"),
		RemoteRate:     assumed(16, "a little under peer_gbps"),
		ManagedLatency: assumed(30, "a page fault served by the driver"),
		ManagedRate:    assumed(6, "page faults reach a fraction of the link's rate"),

		MediaLatency:  assumed(100, "a task that the device's CPU hands to an engine"),
		DecodeRate:    assumed(1.6, "about 500 pictures of 1080p a second"),
		EncodeRate:    assumed(0.8, "half of jpeg_decode_gbps"),
		PNGRate:       assumed(0.3, "about 50 pictures of 1080p a second"),
		TransformRate: assumed(5, "about 1600 pictures of 1080p a second"),
	})
}

func atlasA2() *Profile {
	p := card("Atlas A2", "Ascend910B3", sourced(1055, "0.6 of 1.6 TiB/s: "+msmodel))
	p.StreamControl, p.ReduceTypes = true, a2ReduceTypes()
	return p.set(figures{
		MemorySize:      sourced(64, cann),
		MaxStreams:      sourced(1984, manual),
		MaxEvents:       sourced(65536, manual),
		MaxNotifies:     sourced(8192, manual),
		QueueDepth:      sourced(2013, cann),
		H2DRate:         sourced(23.4, deepspeed),
		PageableH2DRate: sourced(10, deepspeed),
		PeerLatency:     assumed(12.5, "as on the A3"),
		PeerRate:        sourced(26.8, hixl),
		RemoteRate:      assumed(20, "a little under peer_gbps"),
		KernelLatency:   sourced(2, msmodel),
	})
}

func atlasA3() *Profile {
	p := card("Atlas A3", "Ascend910_9391", assumed(1055, "the A2's share of the same 1.6 TiB/s"))
	p.StreamControl, p.OpenPeerCopy, p.ReduceTypes = true, true, a2ReduceTypes()
	return p.set(figures{
		MemorySize:    sourced(64, cann),
		MaxStreams:    sourced(1984, manual),
		MaxEvents:     sourced(65536, manual),
		MaxNotifies:   sourced(8192, manual),
		QueueDepth:    sourced(2013, cann),
		H2DRate:       sourced(55.3, "github.com/hw-native-sys/simpler/pull/1971, on an A2 or A3"),
		D2HRate:       sourced(54.2, hixl),
		PeerLatency:   sourced(12.5, memfabric),
		PeerRate:      sourced(186.6, memfabric),
		MappedRate:    assumed(44, "a little under h2d_gbps"),
		RemoteRate:    assumed(150, "a little under peer_gbps"),
		KernelLatency: assumed(2, "as on the A2"),

		PageableH2DRate: sourced(22.2, "github.com/hw-native-sys/simpler/pull/1971, the slower run"),
		PageableD2HRate: assumed(22.2, "as pageable_h2d_gbps"),
	})
}

func atlas350() *Profile {
	p := card("Atlas 350", "Ascend950PR_957b", sourced(1120, "0.8 of 1400 GB/s: "+msmodel))
	p.StreamControl, p.PaddedMalloc, p.Media = true, false, noMedia()
	return p.set(figures{
		MemorySize:    sourced(112, msmodel),
		MaxStreams:    sourced(1984, manual),
		MaxEvents:     sourced(65536, manual),
		MaxNotifies:   sourced(65535, manual),
		QueueDepth:    sourced(2014, cann),
		PeerRate:      sourced(53, msmodel),
		RemoteRate:    assumed(42, "a little under peer_gbps"),
		KernelLatency: assumed(2, "as on the A2"),
	})
}

func atlas200I() *Profile {
	p := card("Atlas 200I/500 A2", "Ascend310B1", assumed(41, "0.8 of the 51.2 GB/s in the vendor's user guide"))
	p.Devices, p.LocalCopy, p.PeerAccess, p.HostRegister, p.Media = 1, false, false, false, media310B()
	p.ReduceTypes = []dtype.Type{dtype.Int8, dtype.Int16, dtype.Int32, dtype.Float16, dtype.Float32}
	return p.set(fourLanes()).set(figures{
		MemorySize:  sourced(12, "the vendor's user guide, largest option"),
		MaxStreams:  sourced(512, manual),
		MaxEvents:   sourced(65536, manual),
		MaxNotifies: sourced(2048, manual),
		QueueDepth:  sourced(2048, cann),
		ComputeRate: assumed(300, "one AI core"),
	})
}

func atlasInference() *Profile {
	p := card("Atlas inference", "Ascend310P3", assumed(163, "0.8 of a third party's 204 GB/s"))
	p.SumOnly, p.NoLocalCopy2D, p.NoWaitTimeout, p.TwoDefaultStreams, p.HostRegister = true, true, true, true, false
	p.ReduceTypes, p.Media = []dtype.Type{dtype.Int16, dtype.Float16, dtype.Float32}, media310P()
	return p.set(figures{
		MemorySize:  sourced(24, cann),
		MaxStreams:  sourced(1024, manual),
		MaxEvents:   sourced(1023, manual),
		MaxNotifies: sourced(1024, manual),
		QueueDepth:  sourced(2048, cann),
		ComputeRate: assumed(2000, "eight AI cores"),
	})
}

func atlasTraining() *Profile {
	p := card("Atlas training", "Ascend910A", assumed(720, "0.6 of a third party's 1200 GB/s"))
	p.SumOnly, p.NoLocalCopy2D = true, true
	p.ReduceTypes, p.Media = []dtype.Type{dtype.Float32}, media310()
	return p.set(figures{
		MemorySize:  sourced(32, press),
		MaxStreams:  sourced(2048, manual),
		MaxEvents:   sourced(65535, manual),
		MaxNotifies: sourced(1024, manual),
		QueueDepth:  sourced(4096, cann),
		PeerRate:    assumed(24, "0.8 of one 240 Gbit/s HCCS port"),
		RemoteRate:  assumed(19, "a little under peer_gbps"),
	})
}

// ascend310 is the first inference chip. Its limits are not in today's manual,
// so all but its rules for pictures is borrowed from its successor.
func ascend310() *Profile {
	p := card("Ascend 310", "Ascend310", assumed(41, "as on the 200I, which has the same kind of memory"))
	successor := atlasInference()
	p.Features, p.ReduceTypes, p.Media = successor.Features, successor.ReduceTypes, media310()
	p.PeerAccess = false
	const borrowed = "as on the 310P"
	return p.set(figures{
		MemorySize:  assumed(8, "the usual size of an Atlas 200 or of one chip of an Atlas 300"),
		MaxStreams:  assumed(1024, borrowed),
		MaxEvents:   assumed(1023, borrowed),
		MaxNotifies: assumed(1024, borrowed),
		ComputeRate: assumed(500, "two AI cores"),
		DecodeRate:  assumed(0.8, "about 250 pictures of 1080p a second"),
		EncodeRate:  assumed(0.2, "about 60 pictures of 1080p a second"),
		PNGRate:     assumed(0.15, "about 25 pictures of 1080p a second"),
	}).set(fourLanes())
}

// fourLanes returns the host link of a module on four PCIe 3.0 lanes.
func fourLanes() figures {
	const narrow = "an add-in module on four PCIe 3.0 lanes"
	return figures{
		H2DRate:         assumed(3.2, narrow),
		D2HRate:         assumed(3.2, narrow),
		PageableH2DRate: assumed(2.4, narrow),
		PageableD2HRate: assumed(2.4, narrow),
		MappedRate:      assumed(2.5, narrow),
		ManagedRate:     assumed(1.5, narrow),
	}
}
