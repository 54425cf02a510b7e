package backend

// A Kind says where memory lives and who can reach it.
type Kind uint8

const (
	Device   Kind = iota // on one device
	Pinned               // on the host, page-locked, and mapped into every device
	Managed              // reachable by the host and every device, and moved on demand
	Pageable             // on the host; devices cannot reach it, but copies and fills can
)

// Memory is one block of bytes. Fresh memory holds zeros on the CPU back end,
// and anything at all on a real device.
type Memory interface {
	Kind() Kind
	Size() int64
}

// A Ref is a position in a block.
type Ref struct {
	Memory Memory
	Offset int64
}

// Add returns the position n bytes after r.
func (r Ref) Add(n int64) Ref { return Ref{r.Memory, r.Offset + n} }

// A Rect is the shape of a 2D copy: Height rows of Width bytes, whose starts
// are a pitch apart. Neither pitch is below Width.
type Rect struct {
	DstPitch, SrcPitch int64
	Width, Height      int64
}

// HostSide stands for the host where a device number is expected.
const HostSide = -1
