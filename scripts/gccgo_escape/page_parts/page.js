// Draws the page of gccgo-escape report from the data that page.py puts beside it.
// The program's text only ever becomes text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const CONTEXT_LINES = 2;
const RANKED_LINES = 100;
const TONES = {
  heap: "heap", "caller-arena": "partly", sunk: "partly", static: "partly",
  slot: "promoted", arena: "promoted", stack: "stack", free: "stack",
};
const PLACES = {
  heap: "On the heap", partly: "Sometimes off the heap", promoted: "Moved to the stack",
  stack: "Never on the heap",
};
const OUTCOMES = {
  worse: "Worse than gc", better: "Better than gc", agree: "The same", unmatched: "Unmatched",
};

const toneOf = (row) => TONES[row.plugin] ?? "other";
const isSite = (row) => row.kind !== "parameter";
// A call's objects are already counted where its callee makes them.
const placeOf = (row) => (row.kind === "call" ? "call" : row.plugin && isSite(row) && toneOf(row));
const count = (number) => number.toLocaleString("en");

// A row is shown if, in each facet that has any choice made, it has one of those chosen.
const facets = [
  { title: "Placement", names: { ...PLACES, call: "Calls that pass an arena" }, of: placeOf },
  { title: "Why on the heap", tone: "heap", of: (row) => row.plugin === "heap" && row.reason },
  { title: `Against gc (${data.gc})`, names: OUTCOMES, of: (row) => data.gc && row.outcome },
].map((facet) => ({ ...facet, chosen: new Set() }));
const view = { file: 0, line: 0, open: new Set(), unfolded: new Set() };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child));
  return made;
}

function button(className, action, ...children) {
  return Object.assign(element("button", className, ...children), { onclick: action });
}

function withShare(node, share) {
  node.style.setProperty("--share", share);
  return node;
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function fileName(index) {
  const file = data.files[index];
  return data.packages.length > 1 ? `${file.package}/${file.name}` : file.name;
}

function link(place, className, ...children) {
  const made = element("a", className, ...children);
  made.href = `#${encodeURIComponent(fileName(place.file))}:${place.line}`;
  // A click on the link that was last followed changes no address.
  made.onclick = () => { if (made.hash === location.hash) followAddress(); };
  return made;
}

const lineLink = (place) => link(place, "", `${fileName(place.file)}:${place.line}`);

function shownRows(ignoredFacet) {
  const search = byId("search").value.toLowerCase();
  const parameters = byId("parameters").checked;
  return data.rows.filter((row) => (parameters || isSite(row))
    && `${row.expression}\n${row.function ?? ""}\n${row.kind}`.toLowerCase().includes(search)
    && facets.every((facet) => facet === ignoredFacet || facet.chosen.size === 0
      || facet.chosen.has(facet.of(row))));
}

function drawFacet(facet) {
  const rows = grouped(shownRows(facet), facet.of);
  const size = (key) => rows.get(key)?.length ?? 0;
  const present = grouped(data.rows.filter(facet.of), facet.of);
  const keys = facet.names ? Object.keys(facet.names).filter((key) => present.has(key))
    : [...present.keys()].sort((one, other) => present.get(other).length - present.get(one).length);
  const largest = Math.max(1, ...keys.map(size));
  const choices = keys.map((key) => {
    const choice = button(`choice ${facet.tone ?? key}`, () => {
      if (!facet.chosen.delete(key)) facet.chosen.add(key);
      applyFilters();
      document.querySelector(`[data-choice="${CSS.escape(key)}"]`).focus();
    }, facet.names?.[key] ?? key, element("span", "count", count(size(key))));
    choice.dataset.choice = key;
    choice.setAttribute("aria-pressed", facet.chosen.has(key));
    return withShare(choice, size(key) / largest);
  });
  return choices.length > 0 ? [element("h2", "", facet.title), ...choices] : [];
}

function drawFiles(rowsByFile) {
  byId("files").replaceChildren(...data.files.map((_, file) => {
    const size = count(rowsByFile.get(file)?.length ?? 0);
    const entry = link({ file, line: 0 }, "choice", fileName(file), element("span", "count", size));
    if (file === view.file) entry.setAttribute("aria-current", "page");
    return entry;
  }));
}

function drawVerdict(compiler, state, messages) {
  return [element("dt", "", compiler),
    element("dd", TONES[state] ?? "other", element("b", "", state ?? "no verdict")),
    element("dd", "", element("code", "", messages.join("\n")))];
}

function drawStep(step) {
  return element("li", "", element("code", "", step.text),
    step.line ? lineLink(step) : element("span", "about", step.label));
}

function drawDetail(row) {
  const about = [row.kind, row.size !== null && `${count(row.size)} bytes`,
    row.function && `in ${row.function}`].filter((part) => part).join(", ");
  const why = row.plugin === "heap" || !isSite(row) ? "Why: " : "Otherwise on the heap: ";
  return element("div", `detail ${toneOf(row)}`,
    element("b", "", element("code", "", row.expression)), element("span", "about", ` ${about}`),
    element("dl", "", ...drawVerdict("With the plugin", row.plugin, row.messages),
      ...(isSite(row) ? drawVerdict("Stock gccgo", row.gccgo, []) : []),
      ...(data.gc ? drawVerdict(`gc (${data.gc})`, row.gc, row.gcMessages) : [])),
    row.cause && element("p", "", element("b", "", why), row.cause),
    row.flow.length > 0 && element("ol", "", ...row.flow.map(drawStep)));
}

function chipFor(row, action) {
  const differs = row.gc && row.outcome !== "agree";
  return button(`chip ${toneOf(row)}`, action, element("code", "", row.expression),
    row.plugin && element("b", "", row.plugin), row.plugin === "heap" && row.reason,
    differs && element("i", "", `gc: ${row.gc}`));
}

// Gives a chip, and the holder of the detail that it opens.
function drawRow(row) {
  const holder = element("div");
  const show = () => {
    chip.setAttribute("aria-expanded", view.open.has(row));
    holder.replaceChildren(...(view.open.has(row) ? [drawDetail(row)] : []));
  };
  const chip = chipFor(row, () => {
    if (!view.open.delete(row)) view.open.add(row);
    show();
  });
  show();
  return { chip, holder };
}

function drawLine(number, rows, hot) {
  const tokens = data.files[view.file].lines[number - 1].map(
    (token) => (typeof token === "string" ? token : element("span", ...token)));
  const tone = [...Object.keys(PLACES), "other"].find(
    (each) => rows.some((row) => toneOf(row) === each));
  const drawn = rows.map(drawRow);
  const line = element("div", tone ? `line marked ${tone}` : "line",
    element("span", "number", String(number)),
    element("div", "content", element("code", "code", ...tokens),
      hot && element("span", "objects", `${count(hot.objects)} allocated`),
      ...drawn.map((each) => each.chip)));
  line.id = `line-${number}`;
  line.classList.toggle("chosen", number === view.line);
  return [line, ...drawn.map((each) => each.holder)];
}

function drawGap(first, last) {
  return button("gap", () => {
    for (let number = first; number <= last; number++) view.unfolded.add(number);
    draw();
  }, first === last ? `line ${first}` : `lines ${first} to ${last}`);
}

function drawSource(rows) {
  const rowsByLine = grouped(rows, (row) => row.line);
  const hot = grouped((data.profile?.lines ?? []).filter((line) => line.file === view.file),
    (line) => line.line);
  const near = new Set(view.unfolded);
  for (const number of [...rowsByLine.keys(), ...(view.line ? [view.line] : [])])
    for (let offset = -CONTEXT_LINES; offset <= CONTEXT_LINES; offset++) near.add(number + offset);
  const isShown = (number) => byId("whole").checked || near.has(number);
  const total = data.files[view.file].lines.length;
  const source = document.createDocumentFragment();
  if (rows.length === 0) source.append(element("div", "empty", "No site in this file matches."));
  for (let number = 1; number <= total; number++) {
    const first = number;
    while (!isShown(first) && number < total && !isShown(number + 1)) number++;
    source.append(...(isShown(first)
      ? drawLine(number, rowsByLine.get(number) ?? [], hot.get(number)?.[0])
      : [drawGap(first, number)]));
  }
  byId("file-name").textContent = fileName(view.file);
  byId("source").replaceChildren(source);
}

function draw() {
  const rowsByFile = grouped(shownRows(), (row) => row.file);
  byId("facets").replaceChildren(...facets.flatMap(drawFacet));
  drawFiles(rowsByFile);
  drawSource(rowsByFile.get(view.file) ?? []);
}

function show(file, line) {
  if (file !== view.file) view.unfolded.clear();
  Object.assign(view, { file, line });
  draw();
}

// Moves to another file if nothing in this one is left.
function applyFilters() {
  const rows = shownRows();
  const stays = rows.length === 0 || rows.some((row) => row.file === view.file);
  show(stays ? view.file : rows[0].file, 0);
}

function followAddress() {
  const [, name, line] = location.hash.match(/^#(.*):(\d+)$/) ?? [];
  const file = data.files.findIndex((_, index) => encodeURIComponent(fileName(index)) === name);
  if (file < 0) return;
  show(file, Number(line));
  (byId(`line-${line}`) ?? byId("source")).scrollIntoView({ block: line > 0 ? "center" : "start" });
}

function drawHotLine(hot, rowsByLine) {
  const share = hot.objects / data.profile.total;
  const sites = rowsByLine.get(`${hot.file}:${hot.line}`) ?? [];
  const chips = sites.map((row) => chipFor(row, () => {
    view.open.add(row);
    lineLink(row).click();
  }));
  const elsewhere = hot.callee ? `inside ${hot.callee}` : sites.length === 0 && "inside the runtime";
  return element("tr", "", element("td", "count", count(hot.objects)),
    element("td", "", withShare(element("span", "bar"), share)),
    element("td", "count", `${(100 * share).toFixed(1)}%`), element("td", "", lineLink(hot)),
    element("td", "", ...chips.flatMap((chip) => [chip, " "]), element("span", "about", elsewhere)));
}

function drawProfile() {
  const { lines, total } = data.profile;
  // An arena that is full falls back on the heap.
  const mayAllocate = data.rows.filter((row) => row.gccgo === "heap" && row.plugin !== "slot");
  const rowsByLine = grouped(mayAllocate, (row) => `${row.file}:${row.codeLine}`);
  const own = lines.reduce((sum, line) => sum + line.objects, 0);
  const panel = byId("profile");
  panel.hidden = false;
  panel.querySelector("summary").textContent =
    `Lines that allocate most: ${count(own)} of the profile's ${count(total)} objects are made here`;
  panel.querySelector("table").append(
    ...lines.slice(0, RANKED_LINES).map((line) => drawHotLine(line, rowsByLine)));
}

function drawHeader() {
  const others = data.packages.length - 1;
  byId("title").textContent = data.packages[0] + (others > 0 ? ` and ${others} more` : "");
  document.title = `${byId("title").textContent}: escape report`;
  const sites = grouped(data.rows, placeOf);
  byId("overview").append(...Object.entries(PLACES).map(([tone, name]) =>
    element("div", tone, element("b", "", count(sites.get(tone)?.length ?? 0)), name)));
}

drawHeader();
if (data.profile) drawProfile();
view.file = (data.profile?.lines[0] ?? data.rows.find(isSite))?.file ?? 0;
byId("search").oninput = byId("parameters").onchange = applyFilters;
byId("whole").onchange = draw;
window.onhashchange = followAddress;
draw();
followAddress();
