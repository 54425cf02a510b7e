package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const pageScripts = "testdata/page"

func TestTimelinePage(t *testing.T) {
	t.Parallel()
	tab := startBrowser(t)
	for _, c := range []struct {
		name  string
		check func(browser)
	}{
		{"endings", pageSaysHowTheRunEnded},
		{"findings", pageShowsEveryFinding},
		{"cards", pageCardsLeadToTheirSlices},
		{"advice", pageLightsOnlyWhatAdviceIsAbout},
		{"many tasks", pageShowsOneTaskAmongMany},
		{"keyboard", pageWorksByKeyboard},
		{"lanes", pageNamesItsLanes},
		{"looks", pageIsLegible},
	} {
		t.Run(c.name, func(t *testing.T) { c.check(browser{t, tab.ctx}) })
	}
}

func lane(name string) string { return fmt.Sprintf("lanes.find(lane => lane.name == %q)", name) }

func pageSaysHowTheRunEnded(b browser) {
	b.open(pageScripts, "mistakes.py")
	b.shows("#verdict.error", "stopped early", "2 errors, 1 warning", "ZeroDivisionError: division by zero", "mistakes.py:15", "print(1 / 0)")
	b.expect(`document.title == "mistakes.py · aclsh timeline"`) // though helpers.py makes the first call

	b.open(".", "--max-steps", "9999", "-c", "acl.rt.stream_wait_event(0, acl.rt.create_event()[0])\nwhile True: pass")
	b.shows("#verdict.error", "stopped early", "step limit")

	b.open(".", "-c", "pass")
	b.shows("body", "ran to its end. No findings.", "queued no work")
	b.expect(`!canvas.checkVisibility()`)
}

func pageShowsEveryFinding(b browser) {
	b.open(pageScripts, "mistakes.py")
	b.shows("#findings", "error: use-after-free", "freed here", "warning: failed-call")
	b.shows("#findings .card", "error: race", "queued here, on upload", "read here", "Fix: call acl.rt.synchronize_stream(upload)", "<img src=x", "the end")
	b.expect("!document.body.innerText.includes('`')")
	b.expect(`!window.owned && !document.querySelector("img") && performance.getEntriesByType("resource").length == 0`)
	b.expect(`[...document.querySelectorAll(".source, .source code")].every(e => e.scrollWidth <= e.clientWidth && !e.closest("button"))`)

	// A source line can be selected, and that does not choose its card.
	at := eval[[2]float64](b, `(e => (e.scrollIntoView(), e = e.getBoundingClientRect(), [e.x + 8, e.y + 6]))(document.querySelector(".card code + code"))`)
	b.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(3)))
	b.expect(`getSelection().toString().includes("memcpy_async(host") && !view.choice`)

	b.open(".", "-c", "p, _ = acl.rt.malloc(8, 0)\n"+strings.Repeat("acl.rt.memset_async(p, 8, 0, 8, 0)\naclx.read(p, ACL_INT8, 1)\nacl.rt.synchronize_stream(0)\n", 20))
	b.expect(`[...document.querySelectorAll("#findings .badge")].filter(e => e.innerText == "error: race").length == 20 && races.length == 20`)
}

func pageCardsLeadToTheirSlices(b browser) {
	b.open(pageScripts, "mistakes.py")
	b.hover(lane("upload"), "races[0].ends[0].at")
	b.shows("#tip", "error: race", "mistakes.py:8")
	b.expect(`accesses.length == 1 && accesses[0].lane == lanes[0] && data.places[accesses[0].step.place].line == 9`)

	const copied = "races[0].ends[0].step.task"
	painted := func() float64 { return b.paint(lane("upload"), copied+".start + 1000", copied+".end") }
	b.do(chromedp.Click("#advice .show"))
	b.expect(`document.querySelector("#advice .card.chosen .show").ariaPressed == "true"`)
	b.expect(`view.span < data.end && [...view.choice.steps].every(s => inView(s.task.start, s.task.start))`)
	b.expect(`(r => r.top >= 0 && r.bottom <= innerHeight)(canvas.getBoundingClientRect())`)
	if b.press("0"); painted() > 0.5 {
		b.t.Error("a task that the advice is not about is lit")
	}
	b.do(chromedp.Click("#findings .show"))
	b.expect(`document.querySelectorAll(".chosen").length == 1 && view.span < data.end`)
	if painted() < 0.9 {
		b.t.Error("the race's task is faded")
	}
	b.press(kb.Escape)
	b.expect(`!document.querySelector(".chosen") && !steps.slice(1).some(isFaded)`)
}

func pageLightsOnlyWhatAdviceIsAbout(b browser) {
	for script, want := range map[string]string{"pinned.star": "lit,faded", "peer_prefetch.star": "lit,lit,lit,lit,faded,faded,faded,faded"} {
		b.open("../scripts/memory", script)
		b.do(chromedp.Click("#advice .show"))
		got := eval[string](b, `steps.filter(s => s?.task && s.place == data.advice[0].place).map(s => isFaded(s) ? "faded" : "lit").join()`)
		if got != want {
			b.t.Errorf("%s: the line's tasks are %s", script, got)
		}
	}
}

func pageShowsOneTaskAmongMany(b browser) {
	b.open(pageScripts, "many.py")
	if share := b.paint(lane("default stream"), "0", "data.end"); share < 0.2 || share > 0.35 {
		b.t.Errorf("%.2f of a lane that is a quarter busy is painted", share)
	}
	b.expect(`{ let n = 0; const real = drawColumn; drawColumn = (...a) => (n++, real(...a)); draw(); n > 1000 && n < lanes.length * view.width }`)
	b.shows("#costs", "50,001", "12× usual", "many.py:11")
	b.hover(lane("default stream"), "costs[0].longest.start")
	b.shows("#tip", "2 MiB")
	b.do(chromedp.Click("#costs tbody tr"))
	b.shows("#details", "copy H2D", "2 MiB", "many.py:11")
	b.expect(`xOf(view.selected.end) - xOf(view.selected.start) > 100`)

	b.open("../scripts/memory", "overlap_bug.star")
	const what = `[...document.querySelectorAll("#costs tbody tr")].map(row => row.cells[6].innerText).join() == `
	b.expect(what + `"amplify,copy D2H,copy H2D"`)
	b.do(chromedp.Click("#costs th:last-child"))
	b.expect(what + `"copy H2D,amplify,copy D2H"`)
	b.do(chromedp.Click("#costs th:last-child"))
	b.expect(what + `"copy D2H,amplify,copy H2D"`)
}

func pageWorksByKeyboard(b browser) {
	b.open("../scripts/memory", "overlap_bug.star")
	for range 5 { // past the link to the findings, and the buttons
		b.press(kb.Tab)
	}
	b.press(kb.Enter, kb.ArrowDown)
	b.shows("#details", "copy H2D", "upload", "overlap_bug.star:27")
	b.press(kb.ArrowRight)
	b.shows("#details", "record_event", "overlap_bug.star:12")
	b.press(kb.Escape)

	b.hover(lane("compute"), "50e3")
	b.shows("#tip", "stream_wait_event")
	b.press("+")
	b.shows("#tip", "amplify")
	b.expect(`view.span == data.end / 2`)
}

func pageNamesItsLanes(b browser) {
	b.open("../scripts", "pipeline.py")
	b.expect(`lanes.filter(lane => lane.group == "host" && lane.slices.length).length == 2`)
	b.expect(`lanes[1].slices.some(slice => slice.name == "callback") && !lanes[0].slices.some(slice => slice.name == "callback")`)

	b.open(".", "-c", `up, _ = acl.rt.create_stream()
data = bytes(64)
acl.rt.memcpy_async(acl.rt.malloc(64, 0)[0], 64, acl.util.bytes_to_ptr(data), 64, ACL_MEMCPY_HOST_TO_DEVICE, up)`)
	b.expect(`lanes[1].name == "up"`)
	b.expect(`$("stats").children[1].innerText == "1\ntask"`)
}

// lowestContrast is the ratio that WCAG defines, for the page's coloured and quiet text.
const lowestContrast = `{
	const channels = color => color.match(/[\d.]+/g).map(Number);
	const light = color => channels(color).slice(0, 3).map(c => c / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
	const behind = e => channels(getComputedStyle(e).backgroundColor)[3] === 0 ? behind(e.parentElement) : getComputedStyle(e).backgroundColor;
	Math.min(...[...document.querySelectorAll(".badge, .quiet, .role, .fix, .show, #verdict strong, small, th")]
		.map(e => light(getComputedStyle(e).color) / light(behind(e))).map(ratio => Math.max(ratio, 1 / ratio)));
}`

func pageIsLegible(b browser) {
	b.open(pageScripts, "mistakes.py")
	if ratio := eval[float64](b, lowestContrast); ratio < 4.5 {
		b.t.Errorf("the lowest contrast is %.2f", ratio)
	}
	b.do(chromedp.EmulateViewport(480, 800))
	b.expect(`document.documentElement.scrollWidth <= 480 && document.querySelector("#costs table").offsetWidth < 480`)
	b.expect(`$("legend").offsetWidth > 400 && $("legend").offsetHeight < 45`)
}
