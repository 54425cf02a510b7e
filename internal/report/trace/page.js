"use strict";
// Draws the data of html.go. The cost of a frame depends on the size of the
// window, not of the trace. Script text goes only to text nodes and the canvas.

const $ = id => document.getElementById(id);
const data = JSON.parse($("data").textContent);
for (const key in data) data[key] ??= [];

const LABELS = 200, MARGIN = 16, AXIS = 30, GROUP = 26, LANE = 34, ENGINE = 21, WAITING = 1;
const MAX_ARROWS = 150, MAX_RACE_NOTES = 12;
const canvas = $("chart"), pen = canvas.getContext("2d"), scroller = $("scroller"), tip = $("tip");
const view = { start: 0, span: 1, width: 0, height: 0, hover: null, place: -1 };
let theme, drag = null, frameRequested = false;

// Model

const lanes = data.lanes.map(lane => ({ ...lane, slices: [] }));
const steps = [null];
for (let i = 0; i < data.steps.length; i += 3) {
  steps.push({ place: data.steps[i], bytes: data.steps[i + 1], home: data.steps[i + 2], call: null, task: null });
}
for (let i = 0, d = data.slices; i < d.length; i += 6) {
  const step = steps[d[i + 5]];
  const slice = { lane: lanes[d[i]], start: d[i + 1], end: d[i + 1] + d[i + 2], kind: d[i + 3], name: data.names[d[i + 4]], step };
  slice.lane.slices.push(slice);
  if (d[i] === 0) step.call = slice;
  else if (d[i] === step.home) step.task = slice;
}
const waits = data.waits
  .map(([from, to]) => ({ from: steps[from].task, to: steps[to].task ?? steps[to].call, byHost: !steps[to].task }))
  .filter(wait => wait.from && wait.to);

let fullHeight = AXIS;
lanes.forEach((lane, i) => {
  lane.slices.sort((a, b) => a.start - b.start);
  lane.first = i === 0 || lanes[i - 1].group !== lane.group;
  lane.top = fullHeight + (lane.first ? GROUP : 0);
  lane.height = lane.engine ? ENGINE : LANE;
  fullHeight = lane.top + lane.height + (lanes[i + 1]?.group === lane.group ? 0 : 8);
});

// firstAfter returns the index of the first slice that ends after time.
function firstAfter(slices, time, low = 0) {
  for (let high = slices.length; low < high;) {
    const middle = (low + high) >> 1;
    if (slices[middle].end > time) high = middle; else low = middle + 1;
  }
  return low;
}

const plotWidth = () => Math.max(view.width - LABELS - MARGIN, 1);
const xOf = time => LABELS + (time - view.start) / view.span * plotWidth();
const timeAt = x => view.start + (x - LABELS) / plotWidth() * view.span;
const topOf = lane => lane.top - scroller.scrollTop;
const middleOf = lane => topOf(lane) + lane.height / 2;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function scaled(value, factor, units, digits = 3, scale = value) {
  let i = 0;
  for (; scale >= factor && i < units.length - 1; i++) { value /= factor; scale /= factor; }
  return `${+value.toPrecision(digits)} ${units[i]}`;
}
const duration = (ns, digits, scale) => scaled(ns, 1000, ["ns", "µs", "ms", "s"], digits, scale);
const withMicro = text => text.replace(/(\d) us\b/, "$1 µs");
const size = bytes => scaled(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"]);

// Drawing

function write(text, x, y, color, align = "left", font = "12px") {
  Object.assign(pen, { fillStyle: color, textAlign: align, textBaseline: "middle", font: `${font} ${theme("sans")}` });
  pen.fillText(text, x, y);
}

function fill(color, x, y, width, height) {
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
}

function clipped(x, y, width, height, paint) {
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  pen.clip();
  paint();
  pen.restore();
}

function drawAxis() {
  const rough = Math.max(view.span / plotWidth() * 90, 1), power = 10 ** Math.floor(Math.log10(rough));
  const tick = power * [1, 2, 5, 10].find(n => n * power >= rough), end = view.start + view.span;
  for (let time = Math.ceil(view.start / tick) * tick, n = 0; time <= end && n < 100; time += tick, n++) {
    const x = Math.round(xOf(time));
    fill(theme("rule"), x, AXIS - 5, 1, view.height);
    if (x < view.width - 28) write(time ? duration(time, 12, end) : "0", x, AXIS / 2, theme("quiet"), "center", "11px");
  }
}

function drawLabel(lane) {
  if (lane.first) {
    fill(theme("rule"), 0, topOf(lane) - GROUP, view.width, 1);
    write(lane.group.toUpperCase(), MARGIN, topOf(lane) - GROUP / 2 + 3, theme("quiet"), "left", "600 10.5px");
  }
  clipped(0, topOf(lane), LABELS - 50, lane.height, () => {
    if (lane.engine) write(lane.name.startsWith("link") ? lane.name : `${lane.name} engine`, MARGIN + 10, middleOf(lane), theme("quiet"), "left", "11.5px");
    else write(lane.name, MARGIN, middleOf(lane), theme("text"), "left", "500 13px");
  });
  write(lane.busy, LABELS - 12, middleOf(lane), theme("quiet"), "right", "11px");
}

function drawLane(lane) {
  const { slices } = lane, end = view.start + view.span;
  for (let i = firstAfter(slices, view.start); i < slices.length && slices[i].start < end;) {
    const right = drawSlice(slices[i]);
    i = firstAfter(slices, timeAt(right), i + 1); // skip what would fall on the same pixel
  }
}

// drawSlice returns the x at which it stopped.
function drawSlice(slice) {
  const { lane, step } = slice, inset = lane.engine ? 6 : 3;
  const left = Math.max(xOf(slice.start), LABELS - 8), end = Math.min(xOf(slice.end), view.width);
  const width = end - left, right = width < 1.5 ? Math.floor(end) + 1 : end;
  const top = topOf(lane) + inset, height = lane.height - 2 * inset;
  const faded = view.place >= 0 && step.place !== view.place;
  pen.globalAlpha = faded ? 0.2 : lane.engine ? 0.7 : 1;
  pen.fillStyle = theme(`c${slice.kind}`);
  if (width < 1.5) {
    pen.fillRect(Math.floor(left), top, right - Math.floor(left), height);
  } else if (width < 4) {
    pen.fillRect(left, top, width - 0.5, height);
  } else {
    pen.beginPath();
    pen.roundRect(left, top, width - 1, height, lane.engine ? 2 : 4);
    pen.fill();
    if (step === view.hover?.step) {
      Object.assign(pen, { strokeStyle: theme("text"), lineWidth: 1.5 });
      pen.stroke();
    }
  }
  if (!lane.engine && width > 34) drawName(slice, Math.max(left, LABELS) + (slice.kind === WAITING ? 12 : 7), right - 5);
  pen.globalAlpha = 1;
  return right;
}

function drawName(slice, left, right) {
  pen.font = `500 11.5px ${theme("sans")}`;
  let text = slice.name.slice(0, 120);
  for (let n = text.length; n > 0 && pen.measureText(text).width > right - left;) text = slice.name.slice(0, --n).trimEnd() + "…";
  write(text, left, middleOf(slice.lane) + 0.5, theme(slice.kind === WAITING ? "quiet" : "on-slice"), "left", "500 11.5px");
}

// drawCurve joins two points, each a time on a lane, and marks both.
function drawCurve(from, to, color, radius, dash = []) {
  const far = 4 * view.width, ends = [from, to].map(p => [clamp(xOf(p.at), -far, far), middleOf(p.lane)]);
  const [[x1, y1], [x2, y2]] = ends, bend = y1 === y2 ? y1 - LANE : (y1 + y2) / 2;
  Object.assign(pen, { strokeStyle: color, fillStyle: color, lineWidth: radius / 3 + 0.3 });
  pen.setLineDash(dash);
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.bezierCurveTo(x1, bend, x2, bend, x2, y2);
  pen.stroke();
  pen.setLineDash([]);
  for (const [x, y] of ends) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }
  return ends;
}

const startOf = slice => ({ lane: slice.lane, at: slice.start });
const endOf = slice => ({ lane: slice.lane, at: slice.end });
const inView = (a, b) => Math.max(a, b) >= view.start && Math.min(a, b) <= view.start + view.span;

function drawArrows() {
  const step = view.hover?.step, visible = waits.filter(w => inView(w.from.end, w.to.end));
  for (const w of visible) {
    if (w.from.step === step || w.to.step === step) drawCurve(endOf(w.from), endOf(w.to), theme("text"), 3);
    else if (!w.byHost && visible.length <= MAX_ARROWS) drawCurve(endOf(w.from), endOf(w.to), theme("quiet"), 2);
  }
  if (step?.call && step.task) drawCurve(startOf(step.call), startOf(step.task), theme("text"), 3);
  for (const race of data.races) {
    const [a, b] = race.ends.map(end => ({ lane: lanes[end.lane], at: end.at }));
    if (!inView(a.at, b.at)) continue;
    for (const [x, y] of drawCurve(a, b, theme("race"), 7, [6, 5])) write("!", x, y + 0.5, "#fff", "center", "700 11px");
  }
}

function draw() {
  frameRequested = false;
  pen.clearRect(0, 0, view.width, view.height);
  drawAxis();
  const shown = lanes.filter(lane => topOf(lane) + lane.height > AXIS && topOf(lane) - GROUP < view.height);
  clipped(0, AXIS, view.width, view.height, () => shown.forEach(drawLabel));
  clipped(LABELS, AXIS, plotWidth(), view.height, () => shown.forEach(drawLane));
  clipped(LABELS - 8, AXIS, plotWidth() + 16, view.height, drawArrows);
}

function redraw() {
  if (!frameRequested) requestAnimationFrame(draw);
  frameRequested = true;
}

function resize() {
  const style = getComputedStyle(document.documentElement), cache = {};
  theme = name => cache[name] ??= style.getPropertyValue(`--${name}`).trim();
  $("extent").style.height = `${fullHeight}px`;
  view.width = scroller.clientWidth;
  view.height = scroller.clientHeight;
  canvas.style.height = `${view.height}px`;
  canvas.width = view.width * devicePixelRatio;
  canvas.height = view.height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  draw();
}

// Text

// element makes a node whose children are nodes or plain strings.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function swatch(color) {
  const node = element("span", "swatch");
  node.style.background = `var(--${color})`;
  return node;
}

function sourceLine(index) {
  const { file, line, source } = data.places[index];
  return file ? element("code", "", element("span", "quiet", `${file.split(/[\\/]/).pop()}:${line}`), source) : "";
}

function describeSlice({ lane, start, end, kind, name, step }) {
  const facts = [duration(end - start)];
  if (step.bytes) facts.push(size(step.bytes));
  if (step.bytes && step.task && lane !== lanes[0]) facts.push(`${+(step.bytes / Math.max(step.task.end - step.task.start, 1)).toPrecision(3)} GB/s`);
  let when = `${lane.group}, ${lane.name} · starts at ${duration(start, 6)}`;
  if (step.call && start > step.call.end) when += `, ${duration(start - step.call.end)} after its call`;
  return [
    element("div", "", swatch(`c${kind}`), element("strong", "", name), ` · ${facts.join(" · ")}`),
    element("div", "quiet", when),
    sourceLine(step.place),
  ];
}

const describeRace = race => [
  element("div", "race", element("span", "badge", "race"), race.message),
  ...race.ends.map(end => sourceLine(end.place)),
];

function addNote(children, onClick) {
  const note = element("button", "note", ...children);
  note.onclick = onClick;
  $("notes").append(note);
}

function writePage() {
  const file = data.places.find(place => place.file)?.file;
  if (file) document.title = `${$("file").textContent = file} · aclsh timeline`;
  $("basis").textContent = `Times are ${data.basis}. ${data.omitted}`;
  for (const [value, label] of data.stats) $("stats").append(element("div", "", element("dt", "", withMicro(value)), element("dd", "", label)));

  const used = new Set();
  for (const lane of lanes) for (const slice of lane.slices) used.add(slice.kind);
  data.classes.forEach((name, kind) => used.has(kind) && $("legend").append(element("li", "", swatch(`c${kind}`), name)));
  if (data.races.length) $("legend").append(element("li", "", swatch("race"), `race (${data.races.length})`));

  for (const race of data.races.slice(0, MAX_RACE_NOTES)) {
    addNote(describeRace(race), () => {
      scroller.scrollTop = lanes[race.ends[0].lane].top - view.height / 2;
      frame(...race.ends.map(end => end.at).sort((a, b) => a - b));
    });
  }
  for (const { place, problem, fix, saves } of data.advice) {
    const heading = element("div", "", element("span", "badge", `saves ${withMicro(saves)}, modelled`), withMicro(problem));
    addNote([heading, sourceLine(place), element("div", "quiet", `Fix: ${fix}.`)], () => {
      view.place = view.place === place ? -1 : place;
      redraw();
    });
  }
}

// Input

function show(start, span) {
  const whole = Math.max(data.end, 1);
  view.span = clamp(span, Math.min(100, whole), whole);
  view.start = clamp(start, 0, whole - view.span);
  redraw();
}

function zoom(factor, x = LABELS + plotWidth() / 2) {
  const pivot = timeAt(x), span = Math.max(view.span * factor, 100);
  show(pivot - (pivot - view.start) * span / view.span, span);
}

function frame(start, end) {
  const margin = Math.max((end - start) * 0.15, 1000);
  show(start - margin, end - start + 2 * margin);
}

function fit() {
  view.place = -1;
  show(0, data.end);
}

function sliceAt(x, y) {
  const lane = lanes.find(lane => y >= topOf(lane) && y < topOf(lane) + lane.height);
  if (!lane || x < LABELS || y < AXIS) return null;
  for (const slack of [0, 3]) { // a hair-thin slice can be hit from nearby
    const slice = lane.slices[firstAfter(lane.slices, timeAt(x - slack))];
    if (slice?.start <= timeAt(x + slack)) return slice;
  }
  return null;
}

function hover({ offsetX: x, offsetY: y, clientX, clientY }) {
  const race = data.races.find(r => r.ends.some(end => Math.hypot(xOf(end.at) - x, middleOf(lanes[end.lane]) - y) < 8));
  view.hover = race ? null : sliceAt(x, y);
  tip.hidden = !race && !view.hover;
  if (!tip.hidden) {
    tip.replaceChildren(...(race ? describeRace(race) : describeSlice(view.hover)));
    tip.style.left = "0"; // so that it is measured at its natural width
    tip.style.left = `${clamp(clientX + 14, 0, innerWidth - tip.offsetWidth - 20)}px`;
    tip.style.top = `${clientY + tip.offsetHeight + 30 > innerHeight ? clientY - tip.offsetHeight - 14 : clientY + 22}px`;
  }
  redraw();
}

function unhover() {
  view.hover = null;
  tip.hidden = true;
  redraw();
}

const pan = pixels => show(view.start + pixels / plotWidth() * view.span, view.span);

canvas.addEventListener("wheel", event => {
  if (event.offsetX < LABELS) return; // over the labels the wheel scrolls the lanes
  event.preventDefault();
  const unit = event.deltaMode ? 30 : 1;
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan((event.deltaX || event.deltaY) * unit);
  else zoom(Math.exp(event.deltaY * unit * 0.003), event.offsetX);
  hover(event);
}, { passive: false });
canvas.onpointerdown = event => {
  drag = event;
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = event => {
  if (!drag) return hover(event);
  unhover();
  pan(drag.clientX - event.clientX);
  scroller.scrollTop += drag.clientY - event.clientY;
  drag = event;
};
canvas.onpointerup = canvas.onpointercancel = () => { drag = null; };
canvas.onpointerleave = unhover;
canvas.ondblclick = event => {
  const slice = sliceAt(event.offsetX, event.offsetY);
  if (slice) frame(slice.start, slice.end); else fit();
};

const zoomIn = () => zoom(0.5), zoomOut = () => zoom(2), left = () => pan(-120), right = () => pan(120);
const keys = { "+": zoomIn, "=": zoomIn, w: zoomIn, "-": zoomOut, s: zoomOut, ArrowLeft: left, a: left, ArrowRight: right, d: right, 0: fit };
document.onkeydown = event => { if (!event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.(); };
$("zoom-in").onclick = zoomIn;
$("zoom-out").onclick = zoomOut;
$("fit").onclick = fit;
scroller.onscroll = unhover;
window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = resize;

writePage();
fit();
resize();
