// The list of tests, and the ways to start a recording or a run.
import { duration, verdictOf } from "/report/views.js";
import { longList } from "./long_list.js";
import { nameOfFile, on, runTests, startJob, store, testAddress, wentWrong } from "./store.js";
import { ask, button, choice, el, fill, fillIfChanged, plural } from "./ui.js";

const ROW_HEIGHT = 30;
const MAX_PLAYERS = 8;
const VIEWS = { All: () => true, Failing: wentWrong, "Not run": (test) => !test.status || test.edited };

export const statusOf = (test) => (!test?.status ? "new" : test.edited ? "edited" : verdictOf(test));
export const STATUS_WORDS = {
  new: "Not run yet",
  edited: "Edited since it ran",
  passed: "Passed",
  failed: "Failed",
  flaky: "Flaky",
  error: "Broken",
  known: "Known bug",
  skipped: "Skipped",
};

export function askToRecord() {
  const input = el("input", {
    type: "text",
    name: "name",
    required: true,
    autocomplete: "off",
    placeholder: "shop/buy a potion",
  });
  const nameOf = (words) =>
    words
      .trim()
      .replace(/\s*\/\s*/g, "/")
      .replace(/\s+/g, "_");
  ask(
    "Record a test",
    [
      el("label.field", "What will it show?", input),
      el(
        "label.choice",
        "Players",
        el("input", { type: "number", name: "players", value: 1, min: 1, max: MAX_PLAYERS }),
      ),
      el("p.facts", "The game opens in its own window, with saves of its own. A slash puts the test in a folder."),
    ],
    "Record",
    async (form) => {
      const name = nameOf(form.get("name"));
      if (store.tests.some((test) => test.name === name)) throw new Error(`there is a test called ${name} already`);
      await startJob("record", { name, players: Number(form.get("players")) });
    },
  );
}

// While tests run, their new results take the place of the old.
function currentTests() {
  if (store.job.kind !== "run" || !store.job.running) return store.tests;
  const fresh = new Map(store.job.items.map(({ file, status }) => [nameOfFile(file), status]));
  return store.tests.map((test) =>
    fresh.has(test.name) ? { ...test, status: fresh.get(test.name), edited: false } : test,
  );
}

function row(test) {
  const cut = test.name.lastIndexOf("/") + 1;
  return el(
    "a.row",
    { href: testAddress(test.name), title: test.title ?? test.name, tabIndex: -1 },
    el(`span.dot.${statusOf(test)}`, { role: "img", ariaLabel: STATUS_WORDS[statusOf(test)] }),
    el("span.name", el("span.folder", test.name.slice(0, cut)), test.name.slice(cut)),
    test.wall_seconds > 0 && el("span.time", duration(test.wall_seconds)),
  );
}

function setPicker(sets) {
  const askForSet = () =>
    ask(
      "Run a set",
      sets.map((set, index) => choice(set, index === 0, set)),
      "Run",
      (form) => startJob("run", { set: form.get("choice"), watch: store.watch }),
    );
  return sets.length > 0 && button("Set…", askForSet);
}

export function sidebar() {
  let shown = [],
    view = "All";
  const search = el("input", {
    type: "search",
    placeholder: "Find a test",
    ariaLabel: "Find a test",
    ariaKeyShortcuts: "/",
    oninput: update,
    onkeydown({ key }) {
      if (!["Enter", "ArrowDown"].includes(key) || !shown.length) return;
      list.node.focus();
      open(0);
    },
  });
  const open = (index) => (location.hash = testAddress(shown[index].name));
  const list = longList({ label: "Tests", heightOf: () => ROW_HEIGHT, view: row, onMove: open });
  const views = el("div.segments");
  const sets = el("span");
  const run = button("", () => runTests(shown.map((test) => test.name)), {
    key: "A",
    title: "Run the tests in this list",
  });

  function markChosen(options) {
    const name = new URLSearchParams(location.hash.slice(1)).get("test");
    list.choose(
      shown.findIndex((test) => test.name === name),
      options,
    );
  }

  const viewButton = ([name, count, pressed]) =>
    button([name, el("span.facts", ` ${count.toLocaleString("en")}`)], () => ((view = name), update()), {
      ariaPressed: pressed,
      ariaLabel: name,
    });

  function update() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = currentTests().filter((test) => {
      const text = [test.name, test.title, test.tags].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    shown = found.filter(VIEWS[view]);
    fillIfChanged(
      views,
      Object.entries(VIEWS).map(([name, test]) => [name, found.filter(test).length, name === view]),
      (all) => all.map(viewButton),
    );
    fillIfChanged(sets, Object.keys(store.project.sets ?? {}).sort(), setPicker);
    fill(run, `▶ Run ${plural(shown.length, "test")}`).disabled = !shown.length || store.job.running;
    list.show(shown);
    markChosen({ reveal: false });
  }

  const node = el(
    "nav.sidebar",
    { ariaLabel: "Tests" },
    button([el("span.lamp"), "Record a test"], askToRecord, { style: ".primary", key: "N" }),
    search,
    views,
    list.node,
    el(
      "div.run",
      run,
      sets,
      el(
        "label",
        { title: "Show the game in a window, at real speed" },
        el("input", { type: "checkbox", onchange: ({ target }) => (store.watch = target.checked) }),
        " Watch",
      ),
    ),
  );
  on("tests", node, update);
  on("job", node, update);
  on("route", node, markChosen);
  update();
  return node;
}
