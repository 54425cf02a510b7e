package product

// jetson returns a module whose CPU and GPU share one memory.
func jetson(title string, memoryRate Figure) *Profile {
	p := card(title, title, memoryRate)
	p.Devices, p.Integrated, p.PeerAccess = 1, true, false
	return p.set(figures{
		CopyEngines:    assumed(1, "as on the Xavier"),
		QueueLatency:   assumed(8, "a slow ARM core"),
		SyncLatency:    assumed(10, "a slow ARM core"),
		ManagedLatency: assumed(10, "the driver starting a cache flush"),
	})
}

func jetsonTX1() *Profile {
	p := jetson("Jetson TX1", assumed(20, "0.8 of the specified 25.6 GB/s"))
	p.HostRegister = false
	const copied = "a copy within the one memory"
	return p.set(figures{
		MemorySize:      sourced(4, press),
		H2DRate:         assumed(8, copied),
		D2HRate:         assumed(8, copied),
		PageableH2DRate: assumed(2.5, "one core staging the bytes"),
		PageableD2HRate: assumed(2.5, "one core staging the bytes"),
		HostRate:        assumed(3.5, "one Cortex-A57 core"),
		HostPinnedRate:  assumed(0.5, "uncached for the CPU, says CUDA for Tegra"),
		ComputeRate:     assumed(250, "256 cores at 1 GHz"),
		MappedRate:      assumed(6.4, "uncached, says CUDA for Tegra: a quarter of the peak"),
		ManagedRate:     assumed(13, "cache upkeep at half the peak"),
	})
}

func jetsonXavier() *Profile {
	const bandwidthTest = "github.com/corupta/jetson-containers-jp5, bandwidthTest"
	return jetson("Jetson AGX Xavier", sourced(110.6, bandwidthTest)).set(figures{
		MemorySize:      sourced(32, press),
		CopyEngines:     sourced(1, "github.com/corupta/jetson-containers-jp5, deviceQuery"),
		H2DRate:         sourced(15.6, bandwidthTest),
		D2HRate:         sourced(28.9, bandwidthTest),
		D2DRate:         sourced(55.3, bandwidthTest),
		PageableH2DRate: assumed(6, "one core staging the bytes"),
		PageableD2HRate: assumed(6, "one core staging the bytes"),
		HostRate:        assumed(8, "one Carmel core"),
		HostPinnedRate:  assumed(8, "cached for the CPU, says CUDA for Tegra"),
		ComputeRate:     assumed(700, "512 cores at 1.4 GHz"),
		MappedRate:      assumed(34, "uncached, says CUDA for Tegra: a quarter of the 137 GB/s peak"),
		ManagedRate:     assumed(68, "cache upkeep at half the peak"),
	})
}

// h200 is what aclsh calibrate wrote for that card. Figures that need two of them are not measured.
func h200() *Profile {
	measured := func(v float64) Figure { return Figure{v, Measured, "aclsh calibrate, on NVIDIA H200"} }
	return card("NVIDIA H200", "NVIDIA H200", Figure{}).set(figures{
		MemorySize:           measured(139.8),
		QueueLatency:         measured(4.389),
		SyncLatency:          measured(3.759),
		EventLatency:         measured(1.48),
		H2DLatency:           measured(2.705),
		H2DRate:              measured(55.08),
		D2HLatency:           measured(1.636),
		D2HRate:              measured(55.14),
		DuplexShare:          measured(87.51),
		PageableH2DLatency:   measured(268.9),
		PageableH2DRate:      measured(42.89),
		PageableD2HLatency:   measured(342.5),
		PageableD2HRate:      measured(45.7),
		SmallPageableSize:    measured(3.081),
		SmallPageableLatency: measured(12.92),
		SmallPageableRate:    measured(9.754),
		HostRate:             measured(66.84),
		HostPinnedRate:       measured(66.91),
		D2DLatency:           measured(2.183),
		D2DRate:              measured(2129),
		MemsetLatency:        measured(2.159),
		MemsetRate:           measured(4496),
		ReduceLatency:        measured(2.233),
		ReduceRate:           measured(1453),
		CacheSize:            measured(60),
		CacheRate:            measured(6430),
		KernelLatency:        measured(2.698),
		ComputeRate:          measured(4338),
		MemoryRate:           measured(2833),
		MappedRate:           measured(50.91),
		ManagedLatency:       measured(198.4),
		ManagedRate:          measured(6.9),

		PeerRate:   sourced(396.4, "github.com/stas00/ml-engineering, network"),
		RemoteRate: assumed(320, "a little under peer_gbps"),
	})
}
