package ptx

import "github.com/aclsh/aclsh/internal/machine/ir"

// Control is the device memory through which the host governs running kernels.
type Control struct {
	Stop  uint64 // set by the host: every kernel is to give up
	Steps uint64 // added to by kernels: turns of loops, in multiples of stepsPerPoll
}

const stopOffset, stepsOffset = 0, 8

// stepsPerPoll is how many turns of its loops a thread takes between looks at Control.
const stepsPerPoll = 1 << 14

// A Record is the device memory in which one launch says what happened. All its
// bits are set beforehand. Its first words describe a fault, and then comes one
// flag for each of the kernel's Copies.
//
// Many threads may fault at once, and the lowest i must win with all its
// details. So each word holds i above 16 bits of the details, and takes an
// atomic minimum: all words then agree on the winner, with no lock.
type Record []uint64

const (
	blank      = -1 // a word that nothing has written
	detailBits = 16
	pcWords    = 32 / detailBits
	faultWords = pcWords + 64/detailBits
)

// RecordWords returns the length of the Record for a launch of k.
func RecordWords(k *ir.Kernel) int { return faultWords + len(k.Copies) }

// FlagOffset returns where in a Record the flag of a copy is, in bytes.
func FlagOffset(copy int) int { return 8 * (faultWords + copy) }

// Faulted reports whether any i faulted.
func (r Record) Faulted() bool { return int64(r[0]) != blank }

// Started reports whether any i started the given copy.
func (r Record) Started(copy int) bool { return int64(r[faultWords+copy]) != blank }

// Fault describes the lowest i that faulted.
func (r Record) Fault(k *ir.Kernel, args []ir.Value) *ir.Fault {
	return k.Fault(int(details(r[:pcWords])), int64(r[0]>>detailBits), ir.Value(details(r[pcWords:faultWords])), args)
}

func details(words []uint64) (bits uint64) {
	for i, word := range words {
		bits |= word & (1<<detailBits - 1) << (detailBits * i)
	}
	return bits
}

// recordFault writes the code that puts a fault in the Record.
func (a *asm) recordFault(record, i, pc, operandB reg) {
	rank := a.long("shl.b64", i, detailBits)
	for word := range faultWords {
		source, part := pc, word
		if word >= pcWords {
			source, part = operandB, word-pcWords
		}
		detail := a.long("bfe.u64", source, detailBits*part, detailBits)
		a.emit("red.global.min.u64", at(record, 8*word), a.long("or.b64", rank, detail))
	}
}
