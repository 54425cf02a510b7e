// The data of html.go, as lanes, slices and steps, and the part of it that is in view.

const $ = id => document.getElementById(id);
const data = JSON.parse($("data").textContent);
for (const part of [data, data.verdict, ...data.findings ?? []]) for (const key in part) part[key] ??= []; // Go writes an empty list as null

const MARGIN = 16, AXIS = 30, GROUP = 26, LANE = 34, ENGINE = 24;
const WAITING = data.classes.findIndex(c => c.name === "waiting"), ACCESS = data.classes.findIndex(c => c.name === "host access");
const canvas = $("chart"), scroller = $("scroller"), tip = $("tip");

const view = {
  start: 0, span: 1, width: 0, height: 0,
  labels: 0,      // the width of the column of names
  hover: null,    // the slice under the pointer
  selected: null, // the slice whose details are shown
  choice: null,   // the card or row that is chosen
};

const lanes = data.lanes.map(lane => ({ ...lane, slices: [] }));
const steps = [null];
for (let i = 0; i < data.steps.length; i += 3) {
  steps.push({ place: data.steps[i], bytes: data.steps[i + 1], home: data.steps[i + 2], call: null, task: null });
}
for (let i = 0, d = data.slices; i < d.length; i += 6) {
  const step = steps[d[i + 5]];
  const slice = { lane: lanes[d[i]], start: d[i + 1], end: d[i + 1] + d[i + 2], kind: d[i + 3], name: data.names[d[i + 4]], step };
  slice.lane.slices.push(slice);
  if (slice.lane.group === "host") step.call = slice;
  else if (d[i] === step.home) step.task = slice;
}
const sliceOf = step => step.task ?? step.call;
const lengthOf = slice => slice.end - slice.start;

const waits = data.waits
  .map(([from, to]) => ({ from: sliceOf(steps[from]), to: sliceOf(steps[to]), byHost: !steps[to].task }))
  .filter(wait => wait.from && wait.to);
const races = data.findings.flatMap(finding => finding.races.map(spots => (
  { finding, ends: spots.map(({ lane, at, step }) => ({ lane: lanes[lane], at, step: steps[step] })) })));
for (const { ends } of races) for (const { step, at } of ends) if (step.task) step.task.raceAt = at;
const accesses = races.map(race => race.ends[1].step.call).filter(slice => slice?.kind === ACCESS);

// A line's longest task stands out if it is this many times as long as the line's usual one.
const STANDS_OUT = 3;
const costs = data.costs.map(cost => {
  const longest = sliceOf(steps[cost.longest]), ratio = lengthOf(longest) / Math.max(cost.median, 1);
  return { ...cost, longest, ratio, standsOut: ratio >= STANDS_OUT };
});

// totals returns, for each index of slices and one past the last, the sum of weigh over those before it.
function totals(slices, weigh) {
  const sums = new Float64Array(slices.length + 1);
  slices.forEach((slice, i) => { sums[i + 1] = sums[i] + weigh(slice); });
  return sums;
}

let fullHeight = AXIS;
lanes.forEach((lane, i) => {
  lane.slices.sort((a, b) => a.start - b.start || a.end - b.end);
  lane.worked = totals(lane.slices, slice => slice.kind === WAITING ? 0 : lengthOf(slice));
  lane.waited = totals(lane.slices, slice => slice.kind === WAITING ? lengthOf(slice) : 0);
  lane.first = i === 0 || lanes[i - 1].group !== lane.group;
  lane.top = fullHeight + (lane.first ? GROUP : 0);
  lane.height = lane.engine ? ENGINE : LANE;
  fullHeight = lane.top + lane.height + (lanes[i + 1]?.group === lane.group ? 0 : 8);
});

// search returns the first index from low up to high that passes test. All later ones must pass too.
function search(low, high, test) {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle; else low = middle + 1;
  }
  return low;
}
const firstAfter = (slices, time, low = 0) => search(low, slices.length, i => slices[i].end > time);

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const plotWidth = () => Math.max(view.width - view.labels - MARGIN, 1);
const xOf = time => view.labels + (time - view.start) / view.span * plotWidth();
const timeAt = x => view.start + (x - view.labels) / plotWidth() * view.span;
const topOf = lane => lane.top - scroller.scrollTop;
const middleOf = lane => topOf(lane) + lane.height / 2;
const inView = (a, b) => Math.max(a, b) >= view.start && Math.min(a, b) <= view.start + view.span;
const isFaded = step => view.choice !== null && !view.choice.steps.has(step);

function scaled(value, factor, units, digits = 3, scale = value) {
  let i = 0;
  for (; scale >= factor && i < units.length - 1; i++) { value /= factor; scale /= factor; }
  return `${+value.toPrecision(digits)} ${units[i]}`;
}
const duration = (ns, digits, scale) => scaled(ns, 1000, ["ns", "µs", "ms", "s"], digits, scale);
const size = bytes => scaled(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"]);
const rate = (bytes, ns) => +(bytes / Math.max(ns, 1)).toPrecision(3);
