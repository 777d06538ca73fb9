// The list of cases, and the words and controls around the viewer. Users' text only ever becomes text nodes.
/* global loadView, Viewer */

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {boolean} passed
 * @property {string} verdict
 * @property {string} reason
 * @property {string[]} findings
 * @property {string} hint
 * @property {string[]} commands
 * @property {string} probe
 * @property {boolean} validated
 * @property {string} [fault]
 * @property {Point} [worst]
 * @property {{description: string, files: string[]}[]} views
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {{version: string, passed: boolean, summary: string, cases: Case[]}} */
const results = JSON.parse(byId("results").textContent ?? "");
/** @type {[Mode, string][]} */
const MODES = [
  ["side", "Side by side"],
  ["flip", "Flip"],
  ["wipe", "Wipe"],
  ["heat", "Heat map"],
];
const viewer = new Viewer(byId("panes"), showPixel);
let caseIndex = 0;
/** @type {ViewDescription | null} */
let wantedView = null;

/**
 * @param {string} tag
 * @param {string | Node | (string | Node)[]} children
 */
function element(tag, children, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...[children].flat());
  return made;
}

/**
 * @param {string | (string | Node)[]} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick, className = "") => Object.assign(element("button", label, className), { onclick });
/** @param {boolean} passed */
const classOf = (passed) => (passed ? "passed" : "failed");
/** @param {number} value */
const shortNumber = (value) => String(Number(value.toPrecision(7)));

/**
 * @param {string} id
 * @param {number} chosen
 */
function press(id, chosen) {
  byId(id).querySelectorAll("button").forEach((each, i) => each.setAttribute("aria-pressed", String(i === chosen)));
}

/**
 * @param {View} view
 * @param {Point} pixel
 */
function valueRows({ images, description }, pixel) {
  const { reference, test, low, high, prediction, error } = images;
  const index = pixel.y * description.width + pixel.x;
  /** @type {(planes: Plane[] | undefined, c: number) => number} */
  const at = (planes, c) => planes?.[c]?.values[index] ?? NaN;
  /** @type {[string | undefined, unknown, (c: number) => string][]} */
  const all = [
    [viewer.labels.reference, reference, (c) => shortNumber(at(reference, c))],
    [viewer.labels.test, test, (c) => shortNumber(at(test, c))],
    ["difference", reference && test, (c) => shortNumber(at(test, c) - at(reference, c))],
    ["allowed", low && high, (c) => `${at(low, c).toPrecision(4)} .. ${at(high, c).toPrecision(4)}`],
    ["prediction", prediction, (c) => shortNumber(at(prediction, c))],
  ];
  const columns = all.filter(([, present]) => present);
  const titles = [`(${pixel.x * description.step}, ${pixel.y * description.step})`, ...columns.map(([title]) => title ?? "")];
  const rows = [element("tr", titles.map((title) => element("th", title)))];
  (test ?? reference)?.forEach(({ name }, c) => {
    const inside = low ? at(test, c) >= at(low, c) && at(test, c) <= at(high, c) : at(test, c) === at(reference, c);
    const cells = columns.map(([, , text]) => element("td", text(c)));
    rows.push(element("tr", [element("th", name), ...cells], at(error, 0) > 0 && !inside ? "failed" : ""));
  });
  const errorName = description.errorIsFlip ? "FLIP" : "error";
  if (error) rows.push(element("tr", [element("th", errorName), element("td", shortNumber(at(error, 0)))]));
  return rows;
}

function showPixel() {
  const { view, pixel } = viewer;
  byId("values").replaceChildren(...(view && pixel ? valueRows(view, pixel) : []));
  inputById("wipe").valueAsNumber = viewer.wipe;

  const { probe, commands, worst } = results.cases[caseIndex];
  const step = view?.description.step ?? 1;
  const probed = viewer.pinned ? { x: viewer.pinned.x * step, y: viewer.pinned.y * step } : worst;
  const lines = probe && probed ? [`${probe} ${probed.x} ${probed.y}`, ...commands] : commands;
  byId("commands").replaceChildren(
    ...lines.map((line) => element("li", [button("Copy", () => navigator.clipboard.writeText(line)), element("code", line)])),
  );
}

/** @returns {Point | undefined} */
function worstPixel() {
  const errors = viewer.view?.images.error?.[0].values ?? [];
  let worst = 0;
  for (let i = 1; i < errors.length; i++) if (errors[i] > errors[worst]) worst = i;
  if (errors[worst] > 0) return { x: worst % viewer.size.width, y: Math.floor(worst / viewer.size.width) };
  return viewer.view?.description.step === 1 ? results.cases[caseIndex].worst : undefined;
}

function inspectWorst() {
  const worst = worstPixel();
  if (worst) viewer.inspect(worst);
}

/**
 * @param {ViewDescription} description
 * @param {number} tab
 */
async function showView(description, tab) {
  const { validated, fault } = results.cases[caseIndex];
  const test = validated ? "capture" : "test";
  const heat = description.errorIsFlip ? "FLIP error" : "over the tolerance (blue: within it)";
  wantedView = description;
  press("tabs", tab);
  byId("status").textContent = "Loading";
  try {
    const view = await loadView(description);
    if (wantedView !== description) return;
    viewer.labels = {
      reference: "reference",
      test,
      wipe: `reference | ${test}`,
      heat: validated ? "outside its bounds" : heat,
      prediction: `as ${fault ?? "the fault"} would draw it`,
    };
    viewer.show(view);
    byId("worst").hidden = !worstPixel();
    const { width, height, step } = description;
    byId("status").textContent = step === 1 ? `${width} x ${height}` : `Preview at 1/${step} size`;
  } catch (error) {
    viewer.show(null);
    byId("status").textContent = String(error);
  }
}

/** @param {number} index */
function showCase(index) {
  const shown = results.cases[index];
  if (!shown) return;
  caseIndex = index;
  history.replaceState(null, "", `#${encodeURIComponent(shown.name)}`);
  press("cases", index);
  byId("cases").children[index].scrollIntoView({ block: "nearest" });
  byId("case").hidden = false;
  Object.assign(byId("verdict"), { textContent: shown.verdict, className: classOf(shown.passed) });
  byId("name").textContent = shown.name;
  byId("reason").textContent = shown.reason;
  byId("hint").textContent = shown.hint && `Hint: ${shown.hint}`;
  byId("findings").replaceChildren(...shown.findings.map((line) => element("li", line)));

  /** @type {ViewDescription[]} */
  const views = shown.views.map(({ description, files }) => ({ ...JSON.parse(description), files }));
  byId("tabs").replaceChildren(...views.map((view, i) => button(view.name, () => showView(view, i), classOf(view.passed))));
  byId("viewer").hidden = views.length === 0;
  wantedView = null;
  viewer.show(null);
  const first = Math.max(0, views.findIndex((view) => !view.passed));
  if (views.length > 0) showView(views[first], first);
}

/** @param {number} direction */
function stepCase(direction) {
  const items = /** @type {HTMLElement[]} */ ([...byId("cases").children]);
  let index = caseIndex + direction;
  while (items[index]?.hidden) index += direction;
  showCase(index);
}

/** @param {number} index */
function chooseMode(index) {
  // Choosing Flip again flips.
  viewer.flipped = viewer.mode === MODES[index][0] && !viewer.flipped;
  viewer.mode = MODES[index][0];
  press("modes", index);
  byId("wipe-control").hidden = viewer.mode !== "wipe";
  viewer.layOut();
}

function showExposure() {
  const stops = inputById("exposure").valueAsNumber;
  byId("stops").textContent = `${stops >= 0 ? "+" : ""}${stops.toFixed(2)} EV`;
  viewer.expose(stops);
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  if (event.target === byId("search") || event.ctrlKey || event.metaKey || event.altKey) return;
  /** @type {Record<string, () => void>} */
  const actions = { j: () => stepCase(1), k: () => stepCase(-1), f: () => chooseMode(1), w: inspectWorst, 0: () => viewer.fit() };
  MODES.forEach((_, i) => (actions[i + 1] = () => chooseMode(i)));
  actions[event.key]?.();
}

function connectControls() {
  byId("modes").append(...MODES.map(([, label], i) => button(label, () => chooseMode(i))));
  byId("exposure").oninput = showExposure;
  byId("fit").onclick = () => viewer.fit();
  byId("worst").onclick = inspectWorst;
  byId("actual").onclick = () => {
    viewer.zoom = 1 / devicePixelRatio;
    viewer.draw();
  };
  byId("wipe").oninput = () => {
    viewer.wipe = inputById("wipe").valueAsNumber;
    viewer.draw();
  };
  byId("search").oninput = () => {
    const wanted = inputById("search").value.toLowerCase();
    results.cases.forEach(({ name }, i) => byId("cases").children[i].toggleAttribute("hidden", !name.toLowerCase().includes(wanted)));
  };
  document.onkeydown = takeKey;
}

function start() {
  document.title = `goldlight: ${results.summary}`;
  byId("version").textContent = results.version;
  Object.assign(byId("summary"), { textContent: results.summary, className: classOf(results.passed) });
  results.cases.forEach(({ name, verdict, passed }, i) =>
    byId("cases").append(element("li", button([element("b", verdict, classOf(passed)), element("span", name)], () => showCase(i)))),
  );
  connectControls();
  chooseMode(0);
  showExposure();
  showCase(Math.max(0, results.cases.findIndex(({ name }) => location.hash === `#${encodeURIComponent(name)}`)));
}

start();
