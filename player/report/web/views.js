// Views of a run's results (the JSON of results.json). Each takes data and returns an element.
// `link` turns the path of an attachment into its address, so a server can keep them elsewhere.
// Text only ever becomes text nodes: nothing here parses HTML.

const ROWS_AT_A_TIME = 200;
const STEPS_SHOWN = 50;
const VERDICTS = {
  failed: "Failed", flaky: "Flaky", error: "Error", known: "Known bug", staging: "In staging",
  skipped: "Skipped", passed: "Passed",
};

// el("a.button", { href }, "text", child, [more]): false, null and undefined children are left out.
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

export const besidePage = (path) => "./" + path.split("/").map(encodeURIComponent).join("/");
export function verdictOf(test) {
  if (test.known_bug && test.status !== "error") return "known";
  const isOwnFault = test.status === "failed" || test.status === "flaky" || test.kind === "script";
  return test.stage === "staging" && isOwnFault ? "staging" : test.status;
}

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const testAddress = (test) => "#test=" + encodeURIComponent(test.name);
const badge = (verdict) => el(`span.badge.${verdict}`, VERDICTS[verdict]);
export const section = (title, ...content) => el("section", el("h3", title), ...content);

export function duration(seconds = 0) {
  if (seconds < 60) return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${Math.floor(seconds % 60)} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function ago(time) {
  const minutes = Math.max((Date.now() - new Date(time)) / 60000, 0);
  const [count, unit] = minutes < 90 ? [minutes, "minute"] : minutes < 2160 ? [minutes / 60, "hour"] : [minutes / 1440, "day"];
  return minutes < 1 ? "just now" : `${plural(Math.round(count), unit)} ago`;
}

// Shows a long list a part at a time.
export function pagedList(items, view) {
  const list = el("div.rows");
  const more = el("button.more", { onclick: extend });
  function extend() {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + ROWS_AT_A_TIME).map(view));
    more.textContent = `Show more (${(items.length - list.childElementCount).toLocaleString("en")} left)`;
    more.hidden = list.childElementCount === items.length;
  }
  extend();
  return el("div", list, more);
}

function countVerdicts(tests) {
  const counts = new Map(Object.keys(VERDICTS).map((verdict) => [verdict, 0]));
  for (const test of tests) counts.set(verdictOf(test), counts.get(verdictOf(test)) + 1);
  return new Map([...counts].filter(([, count]) => count));
}

export function headline(results) {
  if (results.actions)
    return `${plural(results.tests.length, "error")} found on ${plural(results.screens?.length ?? 0, "screen")}`;
  const counts = countVerdicts(results.tests);
  const wrong = ["failed", "flaky", "error"].reduce((sum, verdict) => sum + (counts.get(verdict) ?? 0), 0);
  if (wrong) return `${wrong.toLocaleString("en")} of ${plural(results.tests.length, "test")} did not pass`;
  return results.stopped ? "The run is incomplete" : `${plural(counts.get("passed") ?? 0, "test")} passed`;
}

export function summaryView(results) {
  const counts = [...countVerdicts(results.tests)];
  const played = results.tests.reduce((sum, test) => sum + (test.game_seconds ?? 0), 0);
  const facts = [
    results.project,
    results.build && `build ${results.build}`,
    results.shard && `shard ${results.shard}`,
    results.started && new Date(results.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    `${results.actions ? plural(results.actions, "action") : `${duration(played)} of play`} in ${duration(results.wall_seconds)}`,
  ];
  return el("header.summary",
    el("div.line", el("h1", headline(results)), el("p.facts", facts.filter(Boolean).join(" · "))),
    el("div.bar", counts.map(([verdict, count]) =>
      el(`span.${verdict}`, { style: `flex-grow: ${count}`, title: `${VERDICTS[verdict]}: ${count}` }))),
    results.stopped && el("p.note", `Not all tests ran: ${results.stopped}.`));
}

export function testRow(test) {
  return el("a.row", { href: testAddress(test), title: test.title ?? "" },
    el(`span.dot.${verdictOf(test)}`, { role: "img", ariaLabel: VERDICTS[verdictOf(test)] }),
    el("span.name", test.name),
    test.status === "passed" && test.notes && el("span.badge.known", "Note"),
    test.attempts > 0 && el("span.time", duration(test.wall_seconds)));
}

export function causeView(cause, testsByName) {
  const tests = cause.tests.map((name) => testsByName.get(name));
  const view = el("details.cause",
    el("summary", el(`span.badge.${verdictOf(tests[0])}`, plural(tests.length, "test")), el("span", cause.summary)));
  view.addEventListener("toggle", () => view.append(pagedList(tests, testRow)), { once: true });
  return view;
}

export function testListView(tests) {
  const order = Object.keys(VERDICTS);
  const sorted = [...tests].sort((a, b) => order.indexOf(verdictOf(a)) - order.indexOf(verdictOf(b)));
  const search = el("input", {
    type: "search", placeholder: "Filter by name, tag, owner or reason", ariaLabel: "Filter", oninput: refresh,
  });
  const toggles = [...countVerdicts(tests)].map(([verdict, count]) =>
    el(`label.toggle.${verdict}`, el("input", { type: "checkbox", value: verdict, onchange: refresh }),
      `${VERDICTS[verdict]} ${count.toLocaleString("en")}`));
  const list = el("div");
  function refresh() {
    const chosen = toggles.map((label) => label.firstChild).filter((box) => box.checked).map((box) => box.value);
    const words = search.value.toLowerCase().split(/\s+/);
    const found = sorted.filter((test) => {
      const text = [test.name, test.title, test.owner, test.tags, test.reason].join(" ").toLowerCase();
      return (!chosen.length || chosen.includes(verdictOf(test))) && words.every((word) => text.includes(word));
    });
    list.replaceChildren(found.length ? pagedList(found, testRow) : el("p.facts", "No test matches."));
  }
  refresh();
  return el("div.test-list", search, el("div.toggles", toggles), list);
}

function picture(path, description, link) {
  return el("a.picture", { href: link(path), target: "_blank" },
    el("img", { loading: "lazy", src: link(path), alt: description }));
}

function videoView(path, poster, link) {
  return el("video", { src: link(path), poster: poster ? link(poster) : "", controls: true, muted: true });
}

export function differencesView(differences, link) {
  const hasBefore = differences.some((difference) => difference.before);
  const titles = ["Line", "Check", "Expected", "Actual", hasBefore && "Before the action"].filter(Boolean);
  return el("table.differences", el("tr", titles.map((title) => el("th", title))), differences.map((difference) => [
    el("tr", el("td.facts", difference.line || ""), el("td", difference.subject),
      el("td.expected", difference.expected), el("td.actual", difference.actual),
      hasBefore && el("td", difference.before)),
    difference.picture && el("tr", el("td", { colSpan: titles.length },
      picture(difference.picture, "Expected, actual and their differences", link))),
  ]));
}

export function stepsView(steps, link) {
  const item = (step, index) => el(step.passed ? "li.step" : "li.step.broken",
    el("span.number", index + 1),
    el("div", el("code", step.action || "expect"),
      el("p.facts", `line ${step.line ?? "?"} · at ${duration(step.begin_seconds)}`,
        ` · ${step.passed ? "took" : "failed after"} ${duration(step.end_seconds - step.begin_seconds)}`)),
    step.picture && picture(step.picture, `The game after step ${index + 1}`, link));
  const hidden = Math.max(steps.length - STEPS_SHOWN, 0);
  const earlier = el("button.more", { onclick: () => earlier.replaceWith(...steps.slice(0, hidden).map(item)) },
    `Show ${plural(hidden, "earlier step")}`);
  return el("ol.steps", hidden > 0 && earlier, steps.slice(hidden).map((step, index) => item(step, hidden + index)));
}

// A page opened from a file may not read other files, but it may frame them.
function fileView(title, path, link) {
  const view = el("details.file", el("summary", title, el("a", { href: link(path), target: "_blank" }, "Open")));
  view.addEventListener("toggle", () => view.append(el("iframe", { sandbox: "", src: link(path), title })), { once: true });
  return view;
}

function commandView(command) {
  const copy = el("button", {
    onclick: () => navigator.clipboard.writeText(command).then(() => (copy.textContent = "Copied")),
  }, "Copy");
  return el("div.command", el("code", command), navigator.clipboard && copy);
}

function testFacts(test) {
  const rate = Math.round((100 * test.failed_attempts) / test.attempts);
  return [
    test.file && test.file + (test.line ? `:${test.line}` : ""),
    test.owner && `owner ${test.owner}`,
    test.tags?.map((tag) => `#${tag}`).join(" "),
    test.attempts > 0 && `seed ${test.seed}`,
    test.attempts > 0 && `${duration(test.game_seconds)} of play in ${duration(test.wall_seconds)}`,
    test.attempts > 1 && (test.failed_attempts
      ? `${test.failed_attempts} of ${test.attempts} attempts failed (${rate}%)` : plural(test.attempts, "attempt")),
    test.known_bug && `known bug ${test.known_bug}`,
    test.stage && `stage ${test.stage}`,
    test.since_build && `failing since build ${test.since_build}`,
    test.last_pass && `last passed ${ago(test.last_pass)}`,
    test.recent_flaky && `flaky in ${test.recent_flaky} of its last ${test.recent_runs} runs`,
  ].filter(Boolean).join(" · ");
}

export function testView(test, link = besidePage) {
  const { screenshot, video, log, state } = test.attachments ?? {};
  return el("article.test",
    el("div.line", el("h2", test.name), badge(verdictOf(test))),
    test.title && el("p.title", test.title),
    el("p.facts", testFacts(test)),
    test.reason && el(`pre.reason.${verdictOf(test)}`, test.reason),
    test.notes?.map((note) => el("p.note", note)),
    test.differences && section("Expected and actual", differencesView(test.differences, link)),
    test.backtrace && section("Backtrace", el("pre", test.backtrace)),
    (screenshot || video) && el("div.media",
      screenshot && section("When it failed", picture(screenshot, "The game when the test failed", link)),
      video && section("Leading up to it", videoView(video, screenshot, link))),
    test.reproduce && section("To see it again", commandView(test.reproduce)),
    test.steps && section("Steps", stepsView(test.steps, link)),
    (log || state) && section("Files", log && fileView("The game's log", log, link),
      state && fileView("The game's state", state, link)));
}

// Screens in rows, by how many others lie between them and the start.
function screensByDepth(screens) {
  const left = new Map(screens.slice(1).map((screen) => [screen.name, screen]));
  const rows = [];
  for (let row = screens.slice(0, 1); row.length; ) {
    rows.push(row);
    const names = new Set(row.flatMap((screen) => screen.leads_to));
    row = [...left.values()].filter((screen) => names.has(screen.name));
    if (!row.length) row = [...left.values()];
    for (const screen of row) left.delete(screen.name);
  }
  return rows;
}

export function mapView(screens, link = besidePage) {
  const cards = new Map();
  const light = (screen, isLit) => screen.leads_to.forEach((name) => cards.get(name)?.classList.toggle("next", isLit));
  for (const screen of screens) {
    cards.set(screen.name, el("figure.screen",
      { onmouseenter: () => light(screen, true), onmouseleave: () => light(screen, false) },
      screen.picture && picture(screen.picture, screen.name, link),
      el("figcaption",
        el("div.line", el("b", screen.name), screen.is_untested && el("span.badge.flaky", "No test visits it")),
        el("p.facts", plural(screen.moves, "move"), screen.leads_to.length > 0 && ` · leads to ${screen.leads_to.join(", ")}`))));
  }
  const untested = screens.filter((screen) => screen.is_untested).length;
  return el("article.test",
    el("div.line", el("h2", "Map of screens"), untested > 0 && el("p.facts", `No test visits ${untested} of ${screens.length}`)),
    screensByDepth(screens).map((row, depth) => section(depth ? `${plural(depth, "screen")} from the start` : "The start",
      el("div.screens", row.map((screen) => cards.get(screen.name))))));
}

// The whole report. The address names the test that is shown, so it can be sent to a colleague.
export function showReport(container, results, link = besidePage) {
  const testsByName = new Map(results.tests.map((test) => [test.name, test]));
  const causes = results.causes ?? [];
  const detail = el("main");
  const marker = el("style");
  function showChosen() {
    const name = new URLSearchParams(location.hash.slice(1)).get("test") ?? (!results.screens && causes[0]?.tests[0]);
    const test = testsByName.get(name);
    detail.replaceChildren(test ? testView(test, link)
      : results.screens ? mapView(results.screens, link) : el("p.empty", "Choose a test to see its details."));
    detail.scrollTop = 0;
    marker.textContent = test ? `.row[href="${testAddress(test)}"] { background: var(--chosen); }` : "";
  }
  document.title = `${headline(results)} · Retake`;
  container.replaceChildren(marker, summaryView(results), el("div.panes",
    el("nav",
      results.screens && section("Exploration", el("a.row", { href: "#map" }, "Map of screens")),
      results.warnings && section(plural(results.warnings.length, "warning"), results.warnings.map((text) => el("p.note", text))),
      causes.length > 0 &&
        section(plural(causes.length, "cause"), pagedList(causes, (cause) => causeView(cause, testsByName))),
      (!results.actions || results.tests.length > 0) &&
        section(results.actions ? "Findings" : "All tests", testListView(results.tests))),
    detail));
  addEventListener("hashchange", showChosen);
  showChosen();
}
