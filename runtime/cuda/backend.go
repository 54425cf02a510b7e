package cuda

import (
	"errors"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// gpus is the back end: every GPU of the machine.
type gpus struct {
	driver  *driver.Driver
	devices []*device
	clock   wallClock
	poll    func(steps int64) error

	queues []*queue
	blocks map[*memory]struct{}
	marks  markTable
	params driver.Params

	launches []launch // those whose records have not been read
	faults   []backend.Fault

	pinned, pinnedLimit int64 // bytes of page-locked memory
	managed             int64 // bytes of managed memory

	// A script's kernel may never end, and only our own waits can be
	// interrupted. While one may be running, calls that could block inside the
	// driver first wait for it here: see settle.
	mayNeverEnd bool
	backlog     int // tasks issued since then
}

// A device is one GPU.
type device struct {
	driver.Device
	context  *driver.Context // nil until the GPU is first needed, as starting it takes a while
	host     *queue          // blocking calls
	control  driver.Stream   // our own small transfers, which nothing may hold up
	reducers map[reducer]driver.Kernel
	launcher *launcher // nil before the first kernel
	lanes    []*lane
	anchor   anchor
	spare    [2][]driver.Event // untimed and timed
}

func (g *gpus) Info() backend.Info {
	names := make([]string, len(g.devices))
	for i, d := range g.devices {
		names[i] = d.Name
	}
	return backend.Info{Name: "cuda", Eager: true, Devices: names, Cache: g.devices[0].Cache, Clock: &g.clock}
}

func (g *gpus) SetPoll(poll func(steps int64) error) { g.poll = poll }

// start makes a device usable, unless it is already.
func (g *gpus) start(d *device) error {
	if d.context != nil {
		return nil
	}
	context, err := g.driver.Open(d.Device)
	if err != nil {
		return err
	}
	if d.control, err = context.NewStream(); err == nil {
		d.host.stream, err = context.NewStream()
	}
	if err != nil {
		return errors.Join(err, context.Close())
	}
	d.context = context
	g.queues = append(g.queues, d.host)
	return nil
}

// device returns a started device. For HostSide, the first will do.
func (g *gpus) device(number int) (*device, error) {
	d := g.devices[max(number, 0)]
	return d, g.start(d)
}

func (g *gpus) CanAccessPeer(device, peer int) bool {
	return g.driver.CanAccessPeer(g.devices[device].Device, g.devices[peer].Device)
}

func (g *gpus) SetPeerAccess(device, peer int, on bool) error {
	from, to := g.devices[device], g.devices[peer]
	err := errors.Join(g.start(from), g.start(to))
	if err == nil && !on {
		err = g.drain() // queued work may still read the peer
	}
	if err == nil {
		err = from.context.SetPeerAccess(to.context, on)
	}
	return translate(err)
}

func (g *gpus) Close() error {
	err := g.stopKernels()
	for m := range g.blocks {
		err = errors.Join(err, g.release(m))
	}
	for _, q := range g.queues {
		err = errors.Join(err, q.stream.Destroy())
	}
	g.queues = nil
	g.marks.releaseAll()
	for _, d := range g.devices {
		if d.context != nil {
			err = errors.Join(err, d.close())
		}
	}
	return translate(err)
}

func (d *device) close() error {
	err := errors.Join(d.control.Destroy(), d.closeLauncher(), d.anchor.close())
	for _, k := range d.reducers {
		err = errors.Join(err, k.Unload())
	}
	for _, events := range d.spare {
		for _, e := range events {
			err = errors.Join(err, e.Destroy())
		}
	}
	for _, l := range d.lanes {
		err = errors.Join(err, l.close(d.context))
	}
	err = errors.Join(err, d.context.Close())
	d.context, d.launcher = nil, nil
	return err
}

// translate gives a driver's error its ACL code, and leaves others as they are.
func translate(err error) error {
	if err == nil {
		return nil
	}
	failure, ok := errors.AsType[*driver.Error](err)
	if !ok {
		return err
	}
	code := backend.CodeDriver
	switch failure.Result {
	case driver.OutOfMemory:
		code = backend.CodeNoMemory
	case driver.InvalidValue, driver.AlreadyRegistered:
		code = backend.CodeInvalid
	case driver.NotSupported, driver.PeerAccessUnsupported:
		code = backend.CodeUnsupported
	}
	return &backend.Error{Code: code, Text: failure.Text}
}
