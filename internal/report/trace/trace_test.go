package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

const mib = 1 << 20

// hostile is a name that would take over a page or a terminal if it were not text.
const hostile = `</script><img src=x onerror="window.owned=1"><!-- /*data*/ ` + "\x1b[2J"

var (
	pinned   = timeline.Place{Memory: timeline.Pinned, Addr: 1 << 40}
	pageable = timeline.Place{Memory: timeline.Pageable, Addr: 2 << 40}
	bufferA  = timeline.Place{Memory: timeline.Device, Addr: 3 << 40}
	bufferB  = timeline.Place{Memory: timeline.Device, Addr: 4 << 40}
	remote   = timeline.Place{Memory: timeline.Device, Device: 1, Addr: 5 << 40}
)

// A program drives a recording model as a script would.
type program struct {
	*timeline.Model
	sites site.Table
	s     *timeline.Stream
}

func newProgram(realTime func() time.Duration) *program {
	profile, _ := product.Builtin("a2")
	p := &program{Model: timeline.New(profile)}
	p.StartRecording(realTime)
	p.s = p.NewStream(0, "main")
	return p
}

func (p *program) at(line int) timeline.Call {
	return timeline.Call{Name: "call", Site: p.sites.Intern(0, site.Frame{File: "job.py", Line: line})}
}

func (p *program) read(line int, s *timeline.Stream, at timeline.Place, size, times int64) timeline.Mark {
	return p.Kernel(p.at(line), s, "blur", 0, []timeline.View{{Place: at, Bytes: size, Read: times * size}})
}

func (p *program) trace() Trace {
	return Trace{Recording: p.Recording(), Sites: &p.sites, Source: func(string, int) string { return "  source # " + hostile }}
}

// pipeline has four tasks a turn on two streams, and ends in a race.
func pipeline(turns int) Trace {
	p := newProgram(nil)
	run := p.NewStream(0, hostile)
	var last timeline.Mark
	for range turns {
		p.Copy(p.at(1), p.s, bufferA, pinned, 4*mib)
		p.Wait(p.at(3), run, p.Record(p.at(2), p.s))
		last = p.Kernel(p.at(4), run, hostile, 2e9, []timeline.View{{Place: bufferA, Bytes: 4 * mib, Read: 4 * mib}})
	}
	p.Race(last.Step(), 0, p.at(5).Site, "race on "+hostile)
	p.Sync(p.at(6), run.Tail())
	return p.trace()
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// views returns every writer of tr.
func views(tr Trace) map[string]func(io.Writer) error {
	return map[string]func(io.Writer) error{
		"profile":  func(w io.Writer) error { return tr.WriteProfile(w, Style{}) },
		"timeline": func(w io.Writer) error { return tr.WriteTimeline(w, Style{}) },
		"json":     tr.WriteJSON,
		"html":     tr.WriteHTML,
	}
}

func TestProfileText(t *testing.T) {
	p := newProgram(nil)
	p.Copy(p.at(7), p.s, bufferA, pageable, 8*mib)
	kernel := p.read(8, p.s, bufferA, 256*mib, 1)
	p.Race(kernel.Step(), 0, p.at(9).Site, "")
	p.Copy(p.at(10), p.s, pinned, bufferA, 8*mib)
	p.Sync(p.at(11), p.s.Tail())
	tr := p.trace()
	tr.Source = func(string, int) string { return "upload()" }
	got := written(t, func(w io.Writer) error { return tr.WriteProfile(w, Style{Width: 70}) })
	const want = `Profile: 1.5 ms, 3 tasks; times are modelled for a2 (Atlas A2)
  The host waits 100% of the time. The devices work for 99% of it, and tasks overlap for 0%.

      time  share   tasks     bytes     GB/s  what                 where
    854 us    57%       1     8 MiB      9.8  copy H2D pageable    job.py:7
    373 us    25%       1     8 MiB     22.5  copy D2H             job.py:10
    256 us    17%       1   256 MiB   1046.8  blur                 job.py:8

                   0                  750 us              1.5 ms  busy
  host            |.........................!...................|   0%
  dev0 main       |>>>>>>>>>>>>>>>>>>>>>>>>>>######!#<<<<<<<<<<<|  99%
  dev0 [copy in]  |>>>>>>>>>>>>>>>>>>>>>>>>>>                   |  57%
  dev0 [compute]  |                         #########           |  17%
  dev0 [copy out] |                                 <<<<<<<<<<<<|  25%
                   . waiting  > copy in  < copy out  # kernel  ! race

Advice (each saving is modelled, for that change alone)
  job.py:7: 8 MiB of pageable memory is staged by the CPU, so this async copy blocks the host
      7 | upload()
    saves 495 us (33%): use pinned memory from acl.rt.malloc_host
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestEveryViewIsLabelledRepeatableAndInert(t *testing.T) {
	for _, turns := range []int{0, 3} {
		again := views(pipeline(turns))
		for name, write := range views(pipeline(turns)) {
			got := written(t, write)
			if !strings.Contains(got, "modelled for a2") || got != written(t, again[name]) {
				t.Errorf("%s of %d turns is unlabelled, or differs between runs", name, turns)
			}
			if strings.Contains(got, "\x1b") || name == "html" && strings.Contains(got, "<img") {
				t.Errorf("%s lets script text through", name)
			}
			if err := write(fullDisk{}); !errors.Is(err, io.ErrShortWrite) {
				t.Errorf("%s on a full disk: %v", name, err)
			}
		}
	}
}

func TestModelsAndPicturesAreNotCalledKernels(t *testing.T) {
	p := newProgram(nil)
	p.Job(p.at(1), p.s, timeline.Job{Name: "decode", Unit: timeline.JPEGDecoder, Time: time.Millisecond})
	p.Job(p.at(2), p.s, timeline.Job{Name: "a model with a long name", Unit: timeline.Compute, Time: 2 * time.Millisecond})
	got := written(t, views(p.trace())["profile"])
	for _, want := range []string{"M model or operator  P picture", "[JPEG decode]", "name (assumed time) job.py:2", "decode (assumed time)                   job.py:1"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestMeasuredTimesAreLabelledSo(t *testing.T) {
	p := newProgram(func() time.Duration { return time.Microsecond })
	p.Measure(p.Copy(p.at(1), p.s, bufferA, pinned, mib).Step(), time.Millisecond, 3*time.Millisecond)
	p.read(2, p.s, bufferA, mib, 1) // never measured
	for name, write := range views(p.trace()) {
		if got := written(t, write); !strings.Contains(got, "measured on the GPU") || strings.Contains(got, "modelled for") {
			t.Errorf("%s is mislabelled", name)
		}
	}
	if got := written(t, views(p.trace())["profile"]); !strings.Contains(got, "3 ms, 1 task;") {
		t.Error(got)
	}
}

func TestTextStaysShortWithManyStreams(t *testing.T) {
	p := newProgram(nil)
	for i := range 1000 {
		p.Memset(p.at(i), p.NewStream(i%2, "s"), bufferA, mib)
	}
	if got := written(t, views(p.trace())["profile"]); strings.Count(got, "\n") > 45 || !strings.Contains(got, "982 less busy lanes") {
		t.Error(got)
	}
}

func TestLanesTakeOnlyNamesThatTellStreamsApart(t *testing.T) {
	got := streamNames([]timeline.StreamInfo{
		{Name: "stream 1", Variables: []string{"s", "upload"}},
		{Name: "stream 2", Variables: []string{"s"}},
	})
	if want := []string{"upload", "stream 2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

type event struct {
	Ph, Name, Cat string
	Tid, ID       int
	Ts, Dur       float64
}

func (e event) start() int64 { return int64(math.Round(e.Ts * 1000)) }
func (e event) end() int64   { return int64(math.Round((e.Ts + e.Dur) * 1000)) }

// readChrome reads a trace as Perfetto's importer does: in the order of time, and else
// of the file. An end of an arrow belongs to the latest slice of its track, if that is still open.
// It returns how many arrows join each two sorts of slice.
func readChrome(t *testing.T, tr Trace) map[string]int {
	t.Helper()
	var file struct{ TraceEvents []event }
	if err := json.Unmarshal([]byte(written(t, tr.WriteJSON)), &file); err != nil {
		t.Fatal(err)
	}
	slices.SortStableFunc(file.TraceEvents, func(a, b event) int { return cmp.Compare(a.start(), b.start()) })
	latest, tails, arrows := map[int]event{}, map[int]string{}, map[string]int{}
	for _, e := range file.TraceEvents {
		under, ok := latest[e.Tid]
		if !ok || under.end() < e.start() {
			under = event{Cat: "nothing"}
		}
		switch e.Ph {
		case "X":
			if e.Dur > 0 && e.start() < under.end() {
				t.Errorf("%+v overlaps %+v", e, under)
			}
			latest[e.Tid] = e
		case "s":
			tails[e.ID] = under.Cat
		case "f":
			arrows[e.Cat+": "+cmp.Or(tails[e.ID], "nothing")+" to "+under.Cat]++
		}
	}
	return arrows
}

func TestChromeArrowsJoinSlicesThatNeverOverlap(t *testing.T) {
	want := map[string]int{
		"queue: call to copy in": 5, "queue: call to event": 5, "queue: call to waiting": 5, "queue: call to kernel": 5,
		"wait: event to waiting": 5, "race: host access to kernel": 1,
	}
	if got := readChrome(t, pipeline(5)); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestChromeKeepsTheArrowOfAWaitQueuedFirst(t *testing.T) {
	p := newProgram(nil)
	record, callback := p.Promise(), p.Promise()
	p.Wait(p.at(1), p.s, record)
	p.Wait(p.at(2), p.s, callback)
	p.Fulfil(record, p.Record(p.at(3), p.NewStream(0, "other")))
	p.AdvanceTo(time.Second)
	p.Fulfil(callback, p.HostMark(p.at(4)))
	if got := readChrome(t, p.trace()); got["wait: event to waiting"] != 1 || got["wait: call to waiting"] != 1 {
		t.Errorf("got %v", got)
	}
}

func TestOverlapIsCounted(t *testing.T) {
	p := newProgram(nil)
	in := p.Recording().Step(p.Copy(p.at(1), p.s, bufferA, pinned, 64*mib).Step())
	long := in.End - in.Start
	out := p.Recording().Step(p.Copy(p.at(2), p.NewStream(0, ""), pinned, bufferB, 8*mib).Step())
	short := out.End - out.Start
	p.read(3, p.NewStream(0, ""), bufferB, mib, 1) // a third at once adds nothing
	if got := p.trace().layOut().summarize(); got.working != long || got.overlapped != short {
		t.Errorf("got %+v, want %v and %v", got, long, short)
	}
}

func TestUnits(t *testing.T) {
	got := []string{english.ShortTime(0), english.ShortTime(999), english.ShortTime(999_600), english.ShortTime(time.Hour), english.ShortSize(1000), english.ShortSize(1536), english.ShortSize(1010 << 10), english.ShortSize(1 << 30)}
	if want := []string{"0 ns", "999 ns", "1 ms", "3600 s", "1000 B", "1.5 KiB", "1010 KiB", "1 GiB"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkViewsOf100000Tasks(b *testing.B) { benchmarkViews(b, pipeline(25_000)) }

func BenchmarkViewsOfAMillionTasks(b *testing.B) { benchmarkViews(b, pipeline(250_000)) }

func benchmarkViews(b *testing.B, trace Trace) {
	for name, write := range views(trace) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := write(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
