package trace

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A browser is a tab of a real Chromium. Any failure in it ends the test.
type browser struct {
	t   *testing.T
	ctx context.Context //nolint:containedctx // chromedp keeps the tab in the context
}

func startBrowser(t *testing.T) browser {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	i := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if i < 0 || testing.Short() {
		t.Skip("needs Chromium, and no -short")
	}
	ctx, stop := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[i]), chromedp.NoSandbox)...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func eval[T any](b browser, expression string) T {
	b.t.Helper()
	v, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return v
}

func (b browser) expect(condition string) {
	b.t.Helper()
	if !eval[bool](b, condition) {
		b.t.Errorf("not so: %s", condition)
	}
}

func (b browser) open(tr Trace) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "t.html")
	if err := os.WriteFile(path, []byte(written(b.t, tr.WriteHTML)), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate("file://"+filepath.ToSlash(path)))
	b.expect(`view.width > 1000`) // set by the script's last line
}

// hover moves the real mouse to a time on a lane, and returns the tooltip.
func (b browser) hover(lane int, at string) string {
	b.t.Helper()
	p := eval[[2]float64](b, fmt.Sprintf(`(r => [r.x + xOf(%s), r.y + middleOf(lanes[%d])])(canvas.getBoundingClientRect())`, at, lane))
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, p[0], p[1]))
	return eval[string](b, `tip.hidden ? "" : tip.textContent`)
}

func (b browser) contains(got string, wants ...string) {
	b.t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			b.t.Errorf("no %q in %q", want, got)
		}
	}
}

func TestPageInChromium(t *testing.T) {
	b := startBrowser(t)

	b.open(pipeline(0))
	b.contains(eval[string](b, `document.body.innerText`), "modelled for a2")

	b.open(pipeline(3))
	b.contains(eval[string](b, `lanes.map(l => l.name).join()`), "calls,main,"+hostile+",copy in,compute")
	b.contains(b.hover(1, "100e3"), "copy H2D", "4 MiB", "GB/s", "job.py:1", "source # </script>")
	b.contains(b.hover(2, "300e3"), hostile, "job.py:4")
	b.contains(b.hover(2, "data.races[0].ends[0].at"), "race on "+hostile, "job.py:4", "job.py:5")
	b.expect(`!window.owned && !document.querySelector("img") && performance.getEntriesByType("resource").length == 0`)
	b.expect(`draw(), (p => p[0] > 200 && p[1] < 120)(pen.getImageData(xOf(data.races[0].ends[0].at) + 4, middleOf(lanes[2]), 1, 1).data)`)
	b.do(chromedp.Click("#zoom-in"))
	b.expect(`view.span == data.end / 2`)
	b.do(chromedp.KeyEvent("0"))
	b.expect(`view.span == data.end`)

	// With 100,000 tasks a frame draws a slice per pixel at most, and each task can be reached.
	b.open(pipeline(25_000))
	b.expect(`{ let n = 0; const real = drawSlice; drawSlice = s => (n++, real(s)); draw(); n > 1000 && n < 2 * lanes.length * view.width }`)
	b.expect(`globalThis.target = lanes[1].slices[30000], frame(target.start, target.end), view.span < 1e6`)
	b.contains(b.hover(1, "target.start + 1000"), "copy H2D", "job.py:1")
}
