
// The canvas. The cost of a frame depends on the size of the window, not of the trace.

const MAX_ARROWS = 150;
const THIN = 1.5;        // pixels; thinner slices are summed up by the column
const ACCESS_WIDTH = 22; // pixels, since a host access takes no time
const FADED = 0.18;
const pen = canvas.getContext("2d");
let theme, frameRequested = false;

const colorOf = kind => data.classes[kind].color.replace(/var\(--(.*)\)/, (_, name) => theme(name));

function write(text, x, y, color, align = "left", font = "12px") {
  Object.assign(pen, { fillStyle: color, textAlign: align, textBaseline: "middle", font: `${font} ${theme("sans")}` });
  pen.fillText(text, x, y);
}

// writeWithin shortens text until it fits between left and right.
function writeWithin(whole, left, right, y, color, font) {
  pen.font = `${font} ${theme("sans")}`;
  let text = whole.slice(0, 120);
  for (let n = text.length; n > 0 && pen.measureText(text).width > right - left;) text = whole.slice(0, --n).trimEnd() + "…";
  write(text, left, y, color, "left", font);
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
  const end = view.start + view.span, room = 60 + 8 * Math.log10(Math.max(end / view.span, 1) * 100); // for more digits, far in
  const rough = Math.max(view.span / plotWidth() * room, 1), power = 10 ** Math.floor(Math.log10(rough));
  const tick = power * [1, 2, 5, 10].find(n => n * power >= rough);
  for (let time = Math.ceil(view.start / tick) * tick, n = 0; time <= end && n < 100; time += tick, n++) {
    const x = Math.round(xOf(time));
    fill(theme("rule"), x, AXIS - 5, 1, view.height);
    if (x < view.width - 28) write(time ? duration(time, 12, end) : "0", x, AXIS / 2, theme("quiet"), "center", "11px");
  }
  write("busy", view.labels - 14, AXIS / 2, theme("quiet"), "right", "11px");
}

function drawLabel(lane) {
  if (lane.first) {
    fill(theme("rule"), 0, topOf(lane) - GROUP, view.width, 1);
    write(lane.group.toUpperCase(), MARGIN, topOf(lane) - GROUP / 2 + 3, theme("quiet"), "left", "600 10.5px");
  }
  const right = view.labels - 46, roomy = view.labels > 160;
  if (lane.engine) {
    const name = roomy && !lane.name.startsWith("link") ? `${lane.name} engine` : lane.name;
    writeWithin(name, MARGIN + (roomy ? 10 : 4), right, middleOf(lane), theme("quiet"), "11.5px");
  } else {
    writeWithin(lane.name, MARGIN, right, middleOf(lane), theme("text"), roomy ? "500 13px" : "500 12px");
  }
  write(lane.busy, view.labels - 14, middleOf(lane), theme("quiet"), "right", "11px");
}

const insetOf = lane => lane.engine ? 4 : 3;
const isThin = slice => xOf(slice.end) - xOf(slice.start) < THIN;

function drawLane(lane) {
  const { slices } = lane, end = view.start + view.span;
  let x = view.labels; // the columns before it are drawn
  for (let i = firstAfter(slices, view.start); i < slices.length && slices[i].start < end;) {
    if (isThin(slices[i])) {
      x = Math.max(x, Math.floor(xOf(slices[i].start)));
      i = drawColumn(lane, x++, i);
    } else {
      drawSlice(slices[i++]);
    }
  }
}

// drawColumn draws the thin slices of one pixel, from index first, as a bar whose
// height says how busy the lane is there. It returns the first that it has not finished.
function drawColumn(lane, x, first) {
  const { slices } = lane, from = timeAt(x), to = timeAt(x + 1);
  const next = firstAfter(slices, to, first), straddles = slices[next]?.start < to && isThin(slices[next]);
  const last = straddles ? next + 1 : next;
  if (last === first) return next;
  const share = sums => {
    const outside = (i, time) => sums[i + 1] > sums[i] ? Math.max(time, 0) : 0;
    return (sums[last] - sums[first] - outside(first, from - slices[first].start) - outside(last - 1, slices[last - 1].end - to)) / (to - from);
  };
  const full = lane.height - 2 * insetOf(lane), bottom = topOf(lane) + lane.height - insetOf(lane);
  const lit = view.choice?.lit.get(lane), works = lane.worked[last] > lane.worked[first];
  const least = last - first <= 2 ? full / 2 : 2; // a lone task must not vanish
  const worked = works ? clamp(share(lane.worked) * full, least, full) : 0, waited = clamp(share(lane.waited) * full, 0, full - worked);
  pen.globalAlpha = lit && lit[last] === lit[first] ? FADED : lane.engine ? 0.7 : 1;
  fill(colorOf(WAITING), x, bottom - worked - waited, 1, waited);
  if (works) { // in the colour of the slice that is halfway through the work
    const half = (lane.worked[first] + lane.worked[last]) / 2;
    const color = colorOf(slices[search(first, last - 1, i => lane.worked[i + 1] >= half)].kind);
    fill(color, x, bottom - worked, 1, worked);
    pen.globalAlpha *= 0.1; // a trace of the whole height, to measure the bar against
    fill(color, x, bottom - full, 1, full - worked - waited);
  }
  pen.globalAlpha = 1;
  return next;
}

// trace makes the path round a slice, at least minWidth wide, and returns its left and right.
function trace(slice, minWidth = 0) {
  const { lane } = slice, inset = insetOf(lane);
  let left = Math.max(xOf(slice.start), view.labels - 12), right = Math.min(xOf(slice.end), view.width + 8);
  const lacks = minWidth - (right - left);
  if (lacks > 0) [left, right] = [left - lacks / 2, right + lacks / 2];
  const wide = right - left >= 6;
  pen.beginPath();
  pen.roundRect(left, topOf(lane) + inset, right - left - (wide ? 1 : 0.25), lane.height - 2 * inset, !wide ? 0 : lane.engine ? 2 : 4);
  return [left, right];
}

function drawSlice(slice, minWidth) {
  const { lane } = slice, [left, right] = trace(slice, minWidth), waiting = slice.kind === WAITING;
  const repeats = lane.engine && slice !== slice.step.task; // it is on a stream's lane too
  pen.globalAlpha = isFaded(slice.step) ? FADED : repeats ? 0.6 : 1;
  pen.fillStyle = colorOf(slice.kind);
  pen.fill();
  if (!repeats && right - left > 34) {
    const from = Math.max(left, view.labels) + (waiting ? 14 : 7);
    const mark = xOf(slice.raceAt) - 9; // where the label would run under a race's mark
    writeWithin(slice.name, from, mark > from ? Math.min(mark, right - 5) : right - 5, middleOf(lane) + 0.5, theme(waiting ? "quiet" : "on-slice"), "500 11.5px");
  }
  pen.globalAlpha = 1;
}

function outline(slice, color, lineWidth) {
  if (!slice || !inView(slice.start, slice.end)) return;
  trace(slice, slice.kind === ACCESS ? ACCESS_WIDTH : 4);
  Object.assign(pen, { strokeStyle: color, lineWidth });
  pen.stroke();
}

// drawPointer marks a task that is much longer than the others of its line.
function drawPointer(slice) {
  const x = xOf((slice.start + slice.end) / 2), y = topOf(slice.lane) - 3;
  pen.fillStyle = theme("warning");
  pen.fill(new Path2D(`M${x - 5} ${y}h10l-5 8z`));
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

function drawMarks() {
  const step = (view.hover ?? view.selected)?.step, visible = waits.filter(w => inView(w.from.end, w.to.end));
  for (const w of visible) {
    if (w.from.step === step || w.to.step === step) drawCurve(endOf(w.from), endOf(w.to), theme("text"), 3);
    else if (!w.byHost && !view.choice && visible.length <= MAX_ARROWS) drawCurve(endOf(w.from), endOf(w.to), theme("quiet"), 2);
  }
  if (step?.call && step.task) drawCurve(startOf(step.call), startOf(step.task), theme("text"), 3);
  for (const slice of accesses) if (inView(slice.start, slice.end)) drawSlice(slice, ACCESS_WIDTH);
  for (const { longest, standsOut } of costs) if (standsOut && inView(longest.start, longest.end)) drawPointer(longest);
  outline(view.hover, theme("text"), 1.5);
  outline(view.selected, theme("chosen"), 2.5);
  for (const { ends: [a, b] } of races) {
    if (!inView(a.at, b.at)) continue;
    pen.globalAlpha = isFaded(a.step) || isFaded(b.step) ? FADED : 1;
    for (const [x, y] of drawCurve(a, b, theme("race"), 7, [6, 5])) write("!", x, y + 0.5, "#fff", "center", "700 11px");
  }
}

function draw() {
  frameRequested = false;
  pen.clearRect(0, 0, view.width, view.height);
  drawAxis();
  const shown = lanes.filter(lane => topOf(lane) + lane.height > AXIS && topOf(lane) - GROUP < view.height);
  clipped(0, AXIS, view.width, view.height, () => shown.forEach(drawLabel));
  clipped(view.labels, AXIS, plotWidth(), view.height, () => shown.forEach(drawLane));
  clipped(view.labels - 11, AXIS, plotWidth() + 22, view.height, drawMarks);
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
  view.labels = view.width < 700 ? 140 : 224;
  canvas.style.height = `${view.height}px`;
  canvas.width = view.width * devicePixelRatio;
  canvas.height = view.height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  draw();
}
