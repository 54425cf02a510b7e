
// All but the canvas. A script's text goes only to text nodes.

// element makes a node whose children are nodes or plain strings.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function swatch(color) {
  const node = element("span", "swatch");
  node.style.background = color;
  return node;
}

// prose sets what a message has between backticks as code.
const prose = text => text.split(/`([^`]+)`/).map((part, i) => i % 2 ? element("code", "", part) : part.replace(/(\d) us\b/g, "$1 µs"));
const badge = (tone, text) => element("span", `badge ${tone}`, ...prose(text));
const fixLine = fix => fix && element("p", "", element("strong", "fix", "Fix: "), ...prose(`${fix}.`));

function placeText(index) {
  const { file, line, source } = data.places[index];
  if (!file) return [];
  const where = element("code", "quiet", `${file.split(/[\\/]/).pop()}:${line}`);
  where.title = file;
  return [where, element("code", "", source)];
}

// sourceLines shows the lines of a finding's story, or any others.
function sourceLines(...scenes) {
  const lines = scenes.map(({ place, role, caller }) =>
    element("div", caller && "caller", ...placeText(place), ...(role ? [element("span", "role", ...prose(role))] : [])));
  return lines.some(line => line.firstChild) ? element("div", "source", ...lines) : "";
}

function describeSlice({ lane, start, end, kind, name, step }) {
  const facts = kind === ACCESS ? [] : [duration(end - start)];
  if (step.bytes) facts.push(size(step.bytes));
  if (step.bytes && step.task && lane.group !== "host") facts.push(`${rate(step.bytes, lengthOf(step.task))} GB/s`);
  let when = `${lane.group}, ${lane.name} · starts at ${duration(start, 6)}`;
  if (step.call && start > step.call.end) when += `, ${duration(start - step.call.end)} after its call`;
  return [
    element("p", "", swatch(data.classes[kind].color), element("strong", "", name), facts.map(fact => ` · ${fact}`).join("")),
    element("p", "quiet", when),
    sourceLines({ place: step.place }),
  ];
}

function describeFinding({ kind, severity, message, times, story, fix, races }) {
  const drawn = races.length && races.length < times ? `; the first ${races.length} are drawn` : "";
  const repeats = times > 1 ? element("span", "quiet", ` (${times} times${drawn})`) : "";
  return [element("p", "", badge(severity, `${severity}: ${kind}`), ...prose(message), repeats), sourceLines(...story), fixLine(fix)];
}

function writeDetails() {
  const help = "Scroll to zoom and drag to pan. For a slice's details, click it, or press Enter on the chart and move with the arrow keys.";
  $("details").replaceChildren(...(view.selected ? describeSlice(view.selected) : [element("p", "quiet", help)]));
}

// offer makes a card or a row lead to some steps. reveal brings them into view.
function offer(node, button, chosenSteps, reveal) {
  button.setAttribute("aria-pressed", false);
  node.onclick = event => {
    const selecting = !button.contains(event.target) && !getSelection().isCollapsed;
    if (!selecting && !event.target.closest(".source")) choose(view.choice?.node === node ? null : { node, button, steps: new Set(chosenSteps) }, reveal);
  };
}

function addCard(section, [heading, ...rest], chosenSteps, reveal = () => frameSlices(chosenSteps.map(sliceOf))) {
  const button = chosenSteps.length ? element("button", "show", "Show") : "";
  const card = element("article", button ? "card leads" : "card", element("div", "heading", heading, button), ...rest);
  if (button) offer(card, button, chosenSteps, reveal);
  $(section).lastElementChild.append(card);
}

function writeFindings() {
  const byPlace = data.places.map(() => []);
  for (const step of steps) if (step && sliceOf(step)) byPlace[step.place].push(step);
  for (const finding of data.findings.toSorted((a, b) => (b.severity === "error") - (a.severity === "error"))) {
    const own = races.filter(race => race.finding === finding), text = describeFinding(finding);
    if (own.length) {
      const first = own[0].ends.map(({ lane, at, step }) => sliceOf(step) ?? { lane, start: at, end: at });
      addCard("findings", text, own.flatMap(race => race.ends.map(end => end.step)), () => frameSlices(first));
    } else {
      addCard("findings", text, finding.story.filter(scene => !scene.caller).flatMap(scene => byPlace[scene.place]));
    }
  }
}

function writeAdvice() {
  for (const { place, problem, fix, saves, steps: ids } of data.advice) {
    const text = [element("p", "", badge("clean", `saves ${saves}`), ...prose(problem)), sourceLines({ place }), fixLine(fix)];
    addCard("advice", text, ids.map(id => steps[id]).filter(sliceOf));
  }
}

const whereKey = ({ place }) => `${data.places[place].file}:${String(data.places[place].line).padStart(9, "0")}`;
const columns = [
  { title: "time", key: c => c.time, cell: c => [duration(c.time)] },
  { title: "share", key: c => c.time, cell: c => [`${Math.round(100 * c.time / data.end)}%`] },
  { title: "tasks", key: c => c.steps.length, cell: c => [c.steps.length.toLocaleString("en")] },
  { title: "longest", key: c => lengthOf(c.longest), cell: c => [
    c.button = element("button", "", duration(lengthOf(c.longest))), c.standsOut ? badge("warning", `${+c.ratio.toPrecision(2)}× usual`) : ""] },
  { title: "bytes", key: c => c.bytes, cell: c => [c.bytes ? size(c.bytes) : "–"] },
  { title: "GB/s", key: c => rate(c.bytes, c.time), cell: c => [c.bytes ? String(rate(c.bytes, c.time)) : "–"] },
  { title: "what", words: true, key: c => c.name, cell: c => [swatch(data.classes[c.longest.kind].color), c.name] },
  { title: "where", words: true, key: whereKey, cell: c => placeText(c.place) },
];

// sortCosts sorts by a column: numbers downwards and words upwards, or else the other way round.
function sortCosts(column) {
  const before = column.head.ariaSort, rising = before ? before === "descending" : column.words;
  for (const other of columns) other.head.ariaSort = null;
  column.head.ariaSort = rising ? "ascending" : "descending";
  const compare = (a, b) => (rising ? 1 : -1) * (column.words ? a.localeCompare(b) : a - b), body = $("costs").querySelector("tbody");
  for (const cost of costs.toSorted((a, b) => compare(column.key(a), column.key(b)))) body.append(cost.row);
}

function writeCosts() {
  for (const column of columns) {
    column.head = element("th", column.words && "words", element("button", "", column.title));
    column.head.onclick = () => sortCosts(column);
    $("costs").querySelector("tr").append(column.head);
  }
  for (const cost of costs) {
    cost.row = element("tr", "", ...columns.map(column => element("td", column.words && "words", ...column.cell(cost))));
    cost.button.title = "Go to this task";
    offer(cost.row, cost.button, cost.steps.map(id => steps[id]), () => {
      frameSlices([cost.longest], 2);
      select(cost.longest);
    });
  }
  sortCosts(columns[0]);
}

function writeVerdict({ level, ending, findings, stops }) {
  const summary = element(data.findings.length ? "a" : "span", "", findings);
  summary.href = "#findings";
  $("verdict").className = level;
  $("verdict").append(element("p", "", element("strong", "", ending), " ", summary));
  for (const { place, role } of stops) $("verdict").append(element("p", "", ...prose(role)), sourceLines({ place }));
}

function writeLegend() {
  const used = new Set(), add = (...parts) => $("legend").append(element("li", "", ...parts));
  for (const lane of lanes) for (const slice of lane.slices) used.add(slice.kind);
  data.classes.forEach(({ name, color }, kind) => used.has(kind) && add(swatch(color), name));
  if (races.length) add(swatch("var(--race)"), "race");
  if (costs.some(cost => cost.standsOut)) {
    const pointer = swatch("var(--warning)");
    pointer.style.clipPath = "polygon(0 10%, 100% 10%, 50% 100%)";
    add(pointer, "unusually long");
  }
}

function writePage() {
  document.title = `${$("title").textContent = data.title} · aclsh timeline`;
  $("basis").textContent = `Times are ${data.basis}.`;
  for (const [value, label] of data.stats) $("stats").append(element("div", "", element("dt", "", ...prose(value)), element("dd", "", label)));
  $("notes").append(...data.notes.map(note => element("p", "", note)));
  writeVerdict(data.verdict);
  writeLegend();
  writeDetails();
  writeFindings();
  writeAdvice();
  writeCosts();
  for (const [id, items] of Object.entries({ timeline: data.slices, findings: data.findings, advice: data.advice, costs })) $(id).hidden = !items.length;
}
