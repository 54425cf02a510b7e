package tests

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

	"github.com/aclsh/aclsh/internal/need"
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
	if i < 0 {
		need.Thing(t, "Chromium", exec.ErrNotFound)
	}
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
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

// open shows the page that aclsh writes when it runs in dir with these arguments.
func (b browser) open(dir string, args ...string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "t.html")
	ran := run(b.t, dir, append([]string{"--trace", path}, args...)...)
	if _, err := os.Stat(path); err != nil {
		b.t.Fatalf("%+v", ran)
	}
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate("file://"+filepath.ToSlash(path)))
	b.expect(`theme && view.span == Math.max(data.end, 1)`) // set by the script's last lines
}

// shows checks the text that an element shows.
func (b browser) shows(selector string, wants ...string) {
	b.t.Helper()
	got := eval[string](b, fmt.Sprintf(`(e => e.checkVisibility() ? e.innerText : "")(document.querySelector(%q))`, selector))
	for _, want := range wants {
		if !strings.Contains(got, want) {
			b.t.Errorf("no %q in %s: %q", want, selector, got)
		}
	}
}

// point returns where in the window a time on a lane is.
func (b browser) point(lane, at string) (x, y float64) {
	b.t.Helper()
	p := eval[[2]float64](b, fmt.Sprintf(`(r => [r.x + xOf(%s), r.y + middleOf(%s)])(canvas.getBoundingClientRect())`, at, lane))
	return p[0], p[1]
}

// hover moves the real mouse there.
func (b browser) hover(lane, at string) {
	b.t.Helper()
	x, y := b.point(lane, at)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

// paint returns the share of a lane's room that is painted between two times, weighed by opacity.
func (b browser) paint(lane, from, to string) float64 {
	b.t.Helper()
	return eval[float64](b, fmt.Sprintf(`{
		draw();
		const lane = %s, left = xOf(%s), room = lane.height - 2 * insetOf(lane);
		const pixels = pen.getImageData(left, topOf(lane) + insetOf(lane), xOf(%s) - left, room).data;
		pixels.reduce((sum, value, i) => i %% 4 == 3 ? sum + value / 255 : sum, 0) / (pixels.length / 4);
	}`, lane, from, to))
}

func (b browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.do(chromedp.KeyEvent(key))
	}
}
