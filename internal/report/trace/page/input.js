
// The pointer, the keys, and what they change.

let drag = null, dragged = false, pointer = null;

function show(start, span) {
  const whole = Math.max(data.end, 1);
  view.span = clamp(span, Math.min(100, whole), whole);
  view.start = clamp(start, 0, whole - view.span);
  hover(); // something else may be under the pointer now
}

// zoom keeps the time at x in its place: by default the selected slice, or else the middle.
function zoom(factor, x) {
  const { selected } = view, onSelected = x === undefined && selected && inView(selected.start, selected.end);
  const pivot = onSelected ? (selected.start + selected.end) / 2 : timeAt(x ?? view.labels + plotWidth() / 2);
  const span = Math.max(view.span * factor, 100);
  show(pivot - (pivot - view.start) * span / view.span, span);
}

const pan = pixels => show(view.start + pixels / plotWidth() * view.span, view.span);
const fit = () => show(0, data.end);

function revealLane(lane) {
  scroller.scrollTop = clamp(scroller.scrollTop, lane.top + lane.height + 8 - view.height, lane.top - AXIS - GROUP);
}

// frameSlices fills the view with some slices, and a margin of that many times their span.
function frameSlices(slices, room = 0.15) {
  const start = slices.reduce((t, s) => Math.min(t, s.start), Infinity), end = slices.reduce((t, s) => Math.max(t, s.end), 0);
  const margin = Math.max((end - start) * room, 1000);
  revealLane(slices.at(-1).lane);
  revealLane(slices[0].lane);
  show(start - margin, end - start + 2 * margin);
}

// choose lights the steps of a card or a row and fades the rest. null lets go.
function choose(choice, reveal) {
  for (const [c, chosen] of [[view.choice, false], [choice, true]]) {
    c?.node.classList.toggle("chosen", chosen);
    c?.button.setAttribute("aria-pressed", chosen);
  }
  view.choice = choice;
  select(null);
  if (!choice) return;
  choice.lit = new Map(lanes.map(lane => [lane, totals(lane.slices, slice => choice.steps.has(slice.step) ? 1 : 0)]));
  reveal();
  $("timeline").scrollIntoView({ block: "nearest" });
}

function select(slice) {
  view.selected = slice;
  $("let-go").hidden = !slice && !view.choice;
  if (slice) {
    revealLane(slice.lane);
    if (!inView(slice.start, slice.end)) show(slice.start - view.span / 2, view.span);
  }
  writeDetails();
  redraw();
}

// nearest returns the slice of a lane that is closest to a time.
function nearest({ slices }, time) {
  const i = firstAfter(slices, time), [before, after] = [slices[i - 1], slices[i]];
  return before && (!after || time - before.end < after.start - time) ? before : after;
}

// selectAcross moves to the next lane up or down. With no slice selected, it starts at the top left.
function selectAcross(by) {
  const filled = lanes.filter(lane => lane.slices.length), { selected } = view;
  const lane = filled[selected ? filled.indexOf(selected.lane) + by : 0];
  if (lane) select(nearest(lane, selected ? (selected.start + selected.end) / 2 : view.start));
}

function selectAlong(by) {
  const { slices } = view.selected.lane;
  select(slices[slices.indexOf(view.selected) + by] ?? view.selected);
}

function sliceAt(x, y) {
  const lane = lanes.find(lane => y >= topOf(lane) && y < topOf(lane) + lane.height);
  if (!lane || x < view.labels - ACCESS_WIDTH / 2 || y < AXIS) return null;
  const access = accesses.find(slice => slice.lane === lane && Math.abs(xOf(slice.start) - x) < ACCESS_WIDTH / 2);
  const odd = costs.find(({ standsOut, longest: s }) => standsOut && s.lane === lane && Math.abs(xOf((s.start + s.end) / 2) - x) < 5);
  const slice = nearest(lane, timeAt(x)), slack = 3; // a hair-thin slice can be hit from nearby
  return access ?? odd?.longest ?? (slice && xOf(slice.start) - slack <= x && x <= xOf(slice.end) + slack ? slice : null);
}

// hover shows what is under the pointer.
function hover() {
  const box = canvas.getBoundingClientRect(), x = pointer?.clientX - box.x, y = pointer?.clientY - box.y;
  const race = pointer && races.find(r => r.ends.some(end => Math.hypot(xOf(end.at) - x, middleOf(end.lane) - y) < 8));
  view.hover = pointer && !race ? sliceAt(x, y) : null;
  tip.hidden = !race && !view.hover;
  if (!tip.hidden) {
    const { clientX, clientY } = pointer;
    tip.replaceChildren(...(race ? describeFinding(race.finding) : describeSlice(view.hover)));
    tip.style.left = "0"; // so that it is measured at its natural width
    tip.style.left = `${Math.max(Math.min(clientX + 14, innerWidth - tip.offsetWidth - 20), 0)}px`;
    tip.style.top = `${clientY + tip.offsetHeight + 30 > innerHeight ? Math.max(clientY - tip.offsetHeight - 14, 0) : clientY + 22}px`;
  }
  redraw();
}

function pointAt(event) {
  pointer = event;
  hover();
}

canvas.addEventListener("wheel", event => {
  if (event.offsetX < view.labels) return; // over the labels the wheel scrolls the lanes
  event.preventDefault();
  pointer = event;
  const unit = event.deltaMode ? 30 : 1;
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan((event.deltaX || event.deltaY) * unit);
  else zoom(Math.exp(event.deltaY * unit * 0.003), event.offsetX);
}, { passive: false });
canvas.onpointerdown = event => {
  [drag, dragged] = [event, false];
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = event => {
  if (!drag) return pointAt(event);
  const dx = drag.clientX - event.clientX, dy = drag.clientY - event.clientY;
  if (!(dragged ||= Math.hypot(dx, dy) > 3)) return;
  pointer = null;
  pan(dx);
  scroller.scrollTop += dy;
  drag = event;
};
canvas.onpointerup = canvas.onpointercancel = () => { drag = null; };
canvas.onpointerleave = () => pointAt(null);
canvas.onclick = event => dragged || select(sliceAt(event.offsetX, event.offsetY));
canvas.ondblclick = () => view.selected ? frameSlices([view.selected]) : fit();

const zoomIn = () => zoom(0.5), zoomOut = () => zoom(2), left = () => pan(-120), right = () => pan(120), letGo = () => choose(null);
const pageKeys = { "+": zoomIn, "=": zoomIn, w: zoomIn, "-": zoomOut, s: zoomOut, ArrowLeft: left, a: left, ArrowRight: right, d: right, 0: fit, Escape: letGo };
const chartKeys = { // while the chart has the focus
  Enter: () => view.selected ? frameSlices([view.selected]) : selectAcross(0),
  ArrowUp: () => selectAcross(-1),
  ArrowDown: () => selectAcross(1),
  ArrowLeft: () => view.selected ? selectAlong(-1) : left(),
  ArrowRight: () => view.selected ? selectAlong(1) : right(),
};
document.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === canvas && chartKeys[event.key]) {
    event.preventDefault();
    chartKeys[event.key]();
  } else {
    pageKeys[event.key]?.();
  }
};
$("let-go").onclick = letGo;
$("zoom-in").onclick = zoomIn;
$("zoom-out").onclick = zoomOut;
$("fit").onclick = fit;
scroller.onscroll = window.onscroll = () => pointAt(null);
window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = resize;

writePage();
resize();
fit();
draw();
