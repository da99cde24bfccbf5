// The state of all tests, with failures by cause.
import { causeView } from "/report/views.js";
import { startReview } from "./review.js";
import { STATUS_WORDS, askToRecord, statusOf } from "./sidebar.js";
import { on, runTests, startJob, store, wentWrong } from "./store.js";
import { ask, banner, button, el, fillIfChanged, plural } from "./ui.js";

const CAUSES_SHOWN = 100;

function unprovenView([journal, { name }]) {
  const input = el("input", { type: "text", name: "name", required: true, value: name });
  const finish = () =>
    ask("Finish the recording", el("label.field", "The test's name", input), "Prove and save", (form) =>
      startJob("recover", { journal, name: form.get("name") }),
    );
  return el(
    "div.banner.flaky",
    el("div", el("strong", `The recording of ${name} was cut short.`), el("p", "All of it was kept.")),
    button("Finish it", finish),
    button("Dismiss", () => startJob("recover", { journal, discard: true }), { style: ".quiet" }),
  );
}

function firstSteps() {
  return el(
    "div.hero",
    el("h1", "Record your first test"),
    el(
      "p",
      "Play the game once. Retake notes what you do and what the game does in answer, and proves that it can repeat both.",
    ),
    button([el("span.lamp"), "Record a test"], askToRecord, { style: ".primary" }),
  );
}

function tallyView(tests) {
  const counts = Object.keys(STATUS_WORDS)
    .map((status) => [status, tests.filter((test) => statusOf(test) === status).length])
    .filter(([, count]) => count);
  return [
    el(
      "div.bar",
      counts.map(([status, count]) => el(`span.${status}`, { style: `flex-grow: ${count}` })),
    ),
    el(
      "div.tally",
      counts.map(([status, count]) =>
        el(`div.${status}`, el("strong", count.toLocaleString("en")), STATUS_WORDS[status]),
      ),
    ),
  ];
}

// A cause lists results, and one of a script's cases is called NAME[CASE].
function causesView(causes, tests) {
  const byName = new Map(tests.map((test) => [test.name, test]));
  const scriptOf = (name) => (byName.has(name) ? name : name.replace(/\[.*\]$/, ""));
  return causes.slice(0, CAUSES_SHOWN).map((cause) => {
    const names = [...new Set(cause.tests.map(scriptOf))].filter((name) => wentWrong(byName.get(name) ?? {}));
    const view = names.length > 0 && causeView({ ...cause, tests: names }, byName);
    if (view) view.open = causes.length <= 3;
    return (
      view &&
      el(
        "div.cause-line",
        view,
        button("Review", () => startReview(names), { title: "See it as a change to these tests" }),
      )
    );
  });
}

function overview({ tests, causes, unproven }) {
  const failing = tests.filter(wentWrong).map((test) => test.name);
  const passed = tests.filter((test) => statusOf(test) === "passed").length;
  const headline = failing.length
    ? `${failing.length.toLocaleString("en")} of ${plural(tests.length, "test")} did not pass`
    : passed === tests.length
      ? `${plural(passed, "test")} passed`
      : plural(tests.length, "test");
  return [
    Object.entries(unproven).map(unprovenView),
    !tests.length
      ? firstSteps()
      : [
          el(
            "div.heading",
            el("h1", headline),
            failing.length > 0 && button("Run the failing again", () => runTests(failing)),
            failing.length > 0 && button("Review the changes", () => startReview(failing), { style: ".primary" }),
            !failing.length &&
              button("▶ Run all", () => runTests(tests.map((test) => test.name)), { style: ".primary" }),
          ),
          ...tallyView(tests),
          failing.length > 0 && el("section", el("h3", "By cause"), causesView(causes, tests)),
          causes.length > CAUSES_SHOWN && banner("skipped", `The first ${CAUSES_SHOWN} causes are shown.`),
        ],
  ];
}

export function overviewScreen() {
  const node = el("div.page");
  const update = () =>
    fillIfChanged(node, { tests: store.tests, causes: store.causes, unproven: store.project.unproven ?? {} }, overview);
  on("tests", node, update);
  update();
  return node;
}
