package runtime

import "github.com/aclsh/aclsh/internal/machine/backend"

// A Config describes a System. The zero value is two Atlas A2 devices, simulated
// on the CPU, with the checker on.
type Config struct {
	// Product is the name of a device profile, or the path of a profile's JSON
	// file. The default is "a2", or "h200" on real GPUs.
	Product string
	// Devices is the number of devices. The default is the product's own.
	Devices int
	// Backend is where bytes live and tasks run. The default is the CPU; package
	// runtime/cuda offers another. The System closes it.
	Backend Backend
	// Models maps the path of an .om file to that of the ONNX file from which its
	// results are computed. A bare name stands for any .om file of that name.
	Models map[string]string

	// RunMode is "host", the default, or "device". In the latter the program runs on
	// the device's own CPU, as on a developer kit, and both share one memory.
	RunMode string
	// Seed picks the order in which host threads take turns. Each seed gives the
	// same run every time. With 0, the default, turns go round.
	Seed uint64

	// Strict takes away the device that the main thread otherwise has until the
	// first SetDevice or CreateContext, and makes portability warnings errors.
	Strict bool
	// NoCheck turns off ordering and initialisation tracking. Bounds and handles
	// are still checked.
	NoCheck bool
	// WarningsAsErrors gives every finding SeverityError.
	WarningsAsErrors bool
	// MaxFindings bounds the distinct errors that are kept, and likewise the
	// warnings. The default is 100.
	MaxFindings int
	// OnFinding, if set, is told of each new finding as it arises. Repeats only
	// raise the count. It must not call the System.
	OnFinding func(Finding)

	// MaxMemory bounds the bytes that are really touched on the CPU back end.
	// Allocating costs nothing. The default comes from the machine's memory.
	MaxMemory int64
}

// A Backend holds a System's bytes and runs its tasks. Only this module can
// implement one.
type Backend interface{ backend.Backend }
