package cuda

import (
	"errors"
	"sync/atomic"
	"unsafe"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
	"github.com/aclsh/aclsh/runtime/cuda/internal/ptx"
)

// recordWords is a device's room for the records of launches, some thousands.
const recordWords = 1 << 15

// A launcher is what one device needs to run scripts' kernels.
type launcher struct {
	kernels map[variant]driver.Kernel
	control driver.Address // a ptx.Control, followed by the records
	used    int            // words of records
	steps   uint64         // those already reported

	pinned  driver.Address
	mailbox *mailbox // at pinned
}

// A variant is one translation of a kernel. The zero variant is ptx.StartedCopy.
type variant struct {
	kernel  *ir.Kernel
	aligned bool
}

// A mailbox is the pinned memory through which the host talks to kernels.
type mailbox struct {
	// alarm is set by any kernel that faults, so that a run without faults
	// never has to fetch a record.
	alarm   atomic.Uint64
	control ptx.Control
	record  [recordWords]uint64
}

const controlSize = int64(unsafe.Sizeof(ptx.Control{}))

func (l *launcher) recordAddress(word int) driver.Address {
	return l.control.Add(controlSize + 8*int64(word))
}

func (l *launcher) alarmAddress() driver.Address { return l.pinned }

func addressIn[T any](field *T) driver.Address { return driver.Address(unsafe.Pointer(field)) }

func (d *device) startLauncher() (err error) {
	l := &launcher{kernels: map[variant]driver.Kernel{}, used: recordWords}
	if l.control, err = d.context.Alloc(controlSize + 8*recordWords); err != nil {
		return err
	}
	const mailboxSize = int64(unsafe.Sizeof(mailbox{}))
	if l.pinned, err = d.context.AllocPinned(mailboxSize); err != nil {
		return errors.Join(err, d.context.Free(l.control))
	}
	l.mailbox = (*mailbox)(unsafe.Pointer(&l.pinned.Bytes(mailboxSize)[0]))
	d.launcher = l
	return errors.Join(d.control.Fill(l.control, 0, controlSize), d.resetRecords())
}

func (d *device) closeLauncher() error {
	l := d.launcher
	if l == nil {
		return nil
	}
	err := errors.Join(d.context.Free(l.control), d.context.FreePinned(l.pinned))
	for _, code := range l.kernels {
		err = errors.Join(err, code.Unload())
	}
	return err
}

// reserveRecord returns the start of a blank record.
func (g *gpus) reserveRecord(d *device, words int) (start int, err error) {
	switch {
	case words > recordWords:
		err = &backend.Error{Code: backend.CodeUnsupported, Text: "the kernel starts too many different copies"}
	case d.launcher == nil:
		if err = g.settle(); err == nil {
			err = d.startLauncher()
		}
	case d.launcher.used+words > recordWords:
		err = g.collect()
	}
	if err != nil {
		return 0, err
	}
	d.launcher.used += words
	return d.launcher.used - words, nil
}

// resetRecords blanks the records. No kernel may be running.
func (d *device) resetRecords() error {
	l := d.launcher
	if l == nil || l.used == 0 {
		return nil
	}
	err := d.control.Fill(l.recordAddress(0), 0xFF, 8*int64(l.used))
	l.used = 0
	l.mailbox.alarm.Store(0)
	return errors.Join(err, spin(d.control.Done, nil))
}

func (d *device) alarmed() bool { return d.launcher != nil && d.launcher.mailbox.alarm.Load() != 0 }

// readRecord fetches the record of a finished launch. It is valid until the next call.
func (l launch) readRecord() (ptx.Record, error) {
	record := l.device.launcher.mailbox.record[:ptx.RecordWords(l.kernel)]
	return record, l.device.copyNow(addressIn(&record[0]), l.device.launcher.recordAddress(l.record), 8*len(record))
}

// copyNow copies past whatever is running.
func (d *device) copyNow(dst, src driver.Address, size int) error {
	return errors.Join(d.control.Copy(dst, src, int64(size)), spin(d.control.Done, nil))
}

func (d *device) setStop(value uint64) error {
	l := d.launcher
	if l == nil {
		return nil
	}
	l.mailbox.control.Stop = value
	return d.copyNow(l.control, addressIn(&l.mailbox.control.Stop), 8)
}

// newSteps returns the turns of long loops that kernels have taken since the last call.
func (g *gpus) newSteps() (steps int64) {
	for _, d := range g.devices {
		l := d.launcher
		if l != nil && g.mayNeverEnd && d.copyNow(addressIn(&l.mailbox.control), l.control, int(controlSize)) == nil {
			steps += int64(l.mailbox.control.Steps - l.steps)
			l.steps = l.mailbox.control.Steps
		}
	}
	return steps
}
