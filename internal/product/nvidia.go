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

func h200() *Profile {
	const pull = "github.com/deepspeedai/DeepSpeed/pull/8283"
	return card("NVIDIA H200", "NVIDIA H200", assumed(4100, "0.85 of the specified 4.8 TB/s")).set(figures{
		MemorySize:      sourced(140, "the vendor's specification"),
		H2DRate:         sourced(55.4, pull),
		D2HRate:         sourced(52.3, pull),
		PageableH2DRate: sourced(16.5, pull),
		PageableD2HRate: sourced(15.5, pull),
		PeerRate:        sourced(396.4, "github.com/stas00/ml-engineering, network"),
		ComputeRate:     assumed(30000, "16,896 cores at 1.8 GHz"),
		MappedRate:      assumed(49, "a little under h2d_gbps"),
		RemoteRate:      assumed(320, "a little under peer_gbps"),
		ManagedRate:     assumed(12, "page faults reach a fraction of the link's rate"),
	})
}
