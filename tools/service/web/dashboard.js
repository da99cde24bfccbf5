// The pages of `retake serve`. A run is shown by the report's own views.
import { ago, duration, el, pagedList, plural, section, showReport } from "../report/views.js";

const RUNS_CHARTED = 60;
const STATUS_OF_MARK = { p: "passed", f: "failed", k: "flaky", e: "error" };

async function api(path, options) {
  const reply = await fetch("/api/" + path, options);
  const json = await reply.json();
  if (!reply.ok) throw new Error(json.error);
  return json;
}

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const badge = (status) => el(`span.badge.${status}`, capital(status));
const faint = (text) => el("span.facts", text);
const percent = (share) => `${Math.round(100 * share)}%`;
const when = (seconds) => (seconds ? ago(seconds * 1000) : "never");
const date = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const runName = (id, build) => (build ? `Build ${build}` : `Run ${id}`);
const runAddress = (id, test) => `/runs/${id}` + (test ? "#test=" + encodeURIComponent(test) : "");
const card = (title, value, detail, tone) => el(tone ? `div.card.${tone}` : "div.card", el("h3", title), el("strong", value), faint(detail));

// Each column is [title, width, a view of an item].
function table(items, columns) {
  const row = (item) => el("div.entry", { role: "row" }, columns.map(([, , view]) => el("div", { role: "cell" }, view(item))));
  return el("div.table", { role: "table", style: `--columns: ${columns.map(([, width]) => width).join(" ")}` },
    el("div.entry.heading", { role: "row" }, columns.map(([title]) => el("div", { role: "columnheader" }, title))),
    pagedList(items, row));
}

// Each bar is { href, tone, size, title }, the newest first.
function chart(bars) {
  const shown = bars.slice(0, RUNS_CHARTED).reverse();
  const tallest = Math.max(...shown.map((bar) => bar.size)) || 1;
  return el("div.chart", shown.map(({ href, tone, size, title }) =>
    el(`a.${tone}`, { href, title, ariaLabel: title, style: `height: ${(100 * size) / tallest}%` })));
}

function causesTable(causes) {
  return table(causes, [
    ["Tests", "90px", (cause) => el(cause.staging === cause.tests ? "span.badge.staging" : "span.badge.failed", plural(cause.tests, "test"))],
    ["Cause", "1fr", (cause) => [el("a", { href: runAddress(cause.run, cause.example) }, cause.summary), cause.staging === cause.tests && faint(" · in staging")]],
    ["Began", "120px", (cause) => faint(when(cause.since))],
    ["Ticket", "70px", (cause) => /^https?:/.test(cause.ticket) && el("a", { href: cause.ticket }, "#" + cause.ticket.split("/").pop())],
  ]);
}

function runsTable(runs) {
  const count = (number) => (number ? number.toLocaleString("en") : faint("–"));
  return table(runs, [
    ["Verdict", "90px", (run) => badge(run.verdict)],
    ["Run", "1fr", (run) => [el("a", { href: runAddress(run.id) }, runName(run.id, run.build)), " ", faint(run.revision?.slice(0, 8))]],
    ["Passed", "70px", (run) => count(run.passed)],
    ["Failed", "60px", (run) => count(run.failed)],
    ["Flaky", "60px", (run) => count(run.flaky)],
    ["Causes", "60px", (run) => count(run.causes)],
    ["Took", "100px", (run) => faint(duration(run.wall_seconds))],
    ["Started", "170px", (run) => faint(date(run.started))],
  ]);
}

function outboxView(messages) {
  const retry = el("button.more", {
    onclick: () => api("outbox/retry", { method: "POST" }).then(() => location.reload(),
      () => (retry.textContent = "That needs the token: open this page with ?token=…")),
  }, "Try the held ones again");
  return section("Not delivered yet", table(messages, [
    ["To", "90px", (message) => capital(message.channel)],
    ["Message", "1fr", (message) => message.subject],
    ["Problem", "1fr", (message) => faint(message.problem)],
    ["Next try", "170px", (message) => (message.due === null ? el("span.badge.failed", "Held") : faint(date(Math.max(message.due, Date.now() / 1000))))],
  ]), messages.some((message) => message.due === null) && retry);
}

function overviewCards(latest, builds, causes) {
  const good = builds.find((build) => build.verdict === "passed");
  const failing = causes.reduce((sum, cause) => sum + cause.tests, 0);
  return el("div.cards",
    card("Passed in this run", latest.passed.toLocaleString("en"), `of ${plural(latest.tests, "test")}, in ${duration(latest.wall_seconds)}`),
    card("Open causes", causes.length, `behind ${plural(failing, "failing test")}`, causes.length ? "failed" : "passed"),
    card("Flaky in this run", latest.flaky, "failed, and also passed", latest.flaky && "flaky"),
    card("Last good build", good?.build ?? "None", good ? when(good.started) : "no labelled build has passed"));
}

async function overviewPage() {
  const [runs, builds, causes, outbox] = await Promise.all(["runs?count=1000", "builds?count=1000", "causes", "outbox"].map((path) => api(path)));
  const latest = runs[0];
  if (!latest) return [el("p.empty", "No run yet. Send one with ", el("code", "retake run --build LABEL --upload"), ".")];
  const stuck = outbox.some((message) => message.problem);
  return [
    el("div.line", el("h1", el("a", { href: runAddress(latest.id), style: "color: inherit; text-decoration: none" }, runName(latest.id, latest.build))),
      badge(latest.verdict), faint(when(latest.started))),
    overviewCards(latest, builds, causes),
    stuck && outboxView(outbox),
    causes.length > 0 && section("Open causes", causesTable(causes)),
    section("Failed and flaky tests in each run", chart(runs.map((run) => ({
      href: runAddress(run.id), tone: run.verdict, size: run.failed + run.flaky,
      title: `${runName(run.id, run.build)}: ${run.failed} failed, ${run.flaky} flaky`,
    })))),
    section("Runs", runsTable(runs)),
  ];
}

function testsTable(tests) {
  return table(tests, [
    ["Latest", "70px", (test) => badge(test.status)],
    ["Test", "1fr", (test) => [el("a", { href: "/tests/" + encodeURIComponent(test.name) }, test.name), test.since_build && faint(` since build ${test.since_build}`)]],
    ["Last 30 runs", "210px", (test) => el("div.marks", { ariaHidden: "true" }, [...test.recent].map((mark) => el(`span.${STATUS_OF_MARK[mark]}`)))],
    ["Stage", "60px", (test) => faint(test.stage)],
    ["Mean", "70px", (test) => duration(test.mean_seconds ?? 0)],
    ["Flaky", "45px", (test) => (test.flake_rate ? percent(test.flake_rate) : faint("–"))],
    ["Last pass", "110px", (test) => faint(when(test.last_pass))],
  ]);
}

const TEST_ORDERS = {
  "Trouble first": (a, b) => (a.status === "passed") - (b.status === "passed") || b.flake_rate - a.flake_rate,
  "Flakiest first": (a, b) => b.flake_rate - a.flake_rate,
  "Slowest first": (a, b) => b.mean_seconds - a.mean_seconds,
  "Longest without a pass": (a, b) => a.last_pass - b.last_pass,
  "By name": () => 0,
};

async function testsPage() {
  const tests = await api("tests");
  const search = el("input", { type: "search", placeholder: "Filter by name, owner, stage or status", ariaLabel: "Filter", oninput: refresh });
  const order = el("select", { ariaLabel: "Order", onchange: refresh }, Object.keys(TEST_ORDERS).map((name) => el("option", name)));
  const list = el("div");
  function refresh() {
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = (test) => words.every((word) => [test.name, test.owner, test.stage, test.status].join(" ").toLowerCase().includes(word));
    list.replaceChildren(testsTable(tests.filter(matches).sort(TEST_ORDERS[order.value])));
  }
  refresh();
  return [el("h1", plural(tests.length, "test")), el("div", el("div.filters", search, order), list)];
}

async function testPage(name) {
  const test = await api("tests/" + name);
  const facts = [test.owner && `owner ${test.owner}`, test.stage && `stage ${test.stage}`, test.since_build && `failing since build ${test.since_build}`];
  const link = (outcome) => runAddress(outcome.run, test.name);
  return [
    el("div.line", el("h1", test.name), badge(test.status), faint(facts.filter(Boolean).join(" · "))),
    el("div.cards",
      card("Last pass", when(test.last_pass), test.last_pass && date(test.last_pass)),
      card("Mean duration", duration(test.mean_seconds ?? 0), "of its last 10 runs"),
      card("Flake rate", percent(test.flake_rate), `of its last ${plural(test.recent.length, "run")}`, test.flake_rate && "flaky"),
      test.stage === "staging" && card("Passes in a row", test.stable_runs, test.stable_since ? `since ${date(test.stable_since)}` : "its last run did not pass")),
    section("Duration in each run", chart(test.outcomes.map((outcome) => ({
      href: link(outcome), tone: outcome.status, size: outcome.seconds ?? 0,
      title: `${runName(outcome.run, outcome.build)}: ${outcome.status} in ${duration(outcome.seconds ?? 0)}`,
    })))),
    section("Runs", table(test.outcomes, [
      ["Status", "70px", (outcome) => badge(outcome.status)],
      ["Run", "150px", (outcome) => el("a", { href: link(outcome) }, runName(outcome.run, outcome.build))],
      ["Cause", "1fr", (outcome) => outcome.cause],
      ["Took", "70px", (outcome) => faint(duration(outcome.seconds ?? 0))],
      ["Started", "170px", (outcome) => faint(date(outcome.started))],
    ])),
  ];
}

async function show(content) {
  const [, kind, name] = location.pathname.match(/^\/([^/]*)\/?(.*)/);
  document.querySelector(`.top a:not(.brand)[href="/${kind}"]`)?.setAttribute("aria-current", "page");
  document.getElementById("project").textContent = (await api("project")).name;
  if (kind === "runs") {
    const link = (path) => `/api/runs/${name}/files/` + path.split("/").map(encodeURIComponent).join("/");
    showReport(content, await api("runs/" + name), link);
  } else {
    content.replaceChildren(el("main.page", await (name ? testPage(name) : kind ? testsPage() : overviewPage())));
  }
}

// A token in the address has become a cookie, and should not be copied along with a link.
history.replaceState(null, "", location.pathname + location.hash);
const content = document.getElementById("content");
show(content).catch((problem) => content.replaceChildren(el("p.empty", capital(problem.message) + ".")));
