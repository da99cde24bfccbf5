// One test: its steps, its timeline and its latest result.
import { testView } from "/report/views.js";
import { editorView, saveDraft } from "./editor.js";
import { secretForm } from "./project.js";
import { startReview } from "./review.js";
import { STATUS_WORDS, statusOf } from "./sidebar.js";
import { api, encodePath, on, refresh, runTests, startJob, store, testAddress, wentWrong } from "./store.js";
import { timelineView } from "./timeline.js";
import { ask, banner, button, el, fill, fillIfChanged, guarded, plural, sentence } from "./ui.js";

const TABS = { steps: ["Steps", editorView], timeline: ["Timeline", timelineView], result: ["Result", resultView] };
const PROOFS = {
  stable: ["passed", "Proven stable"],
  unstable: ["failed", "Saved, but unstable"],
  checkless: ["flaky", "Saved, but it checks nothing"],
  unproven: ["flaky", "Saved, but not proven"],
};

function proofView(proof) {
  return (
    proof &&
    banner(
      ...PROOFS[proof.verdict],
      el(
        "span",
        ` ${plural(proof.checks, "check")} on ${plural(proof.steps, "action")}, after ${plural(proof.replays, "replay")}.`,
      ),
      proof.ending && el("p", `The recording ended because ${proof.ending}.`),
      proof.problem && el("pre", sentence(proof.problem)),
      proof.notes.length > 0 &&
        el(
          "details",
          el("summary", plural(proof.notes.length, "note")),
          proof.notes.map((note) => el("p.facts", note)),
        ),
    )
  );
}

// The advice that a reason gives for a terminal is a button here.
function caseView(name, result) {
  const secret = result.reason?.match(/the secret (\S+) is not set/)?.[1];
  const reason = result.reason?.replace(/\n.*retake update .*/, "");
  const view = testView({ ...result, reason, reproduce: null }, (path) => `/runs/${result.run}/${encodePath(path)}`);
  view.classList.toggle("only", result.name === name);
  return [
    secret &&
      !store.project.secrets[secret] &&
      banner("flaky", `This test types the secret ${secret}.`, secretForm(secret)),
    result.status === "failed" &&
      el(
        "div.banner.failed",
        el(
          "div",
          el("strong", result.step ? `Step ${result.step} failed.` : "It failed."),
          " Is it a bug, or was the game meant to change?",
        ),
        el("a.button", { href: testAddress(name, "timeline") }, "See what happened"),
        button("Review the change", () => startReview([name]), { style: ".primary" }),
      ),
    view,
  ];
}

function resultView(name) {
  const node = el("div.scrolling");
  const update = guarded(async () =>
    fillIfChanged(node, [await api("GET", `results/${encodePath(name)}`), store.project.secrets], ([results]) =>
      results.length
        ? results.flatMap((result) => caseView(name, result))
        : el("p.empty", "This test has not run yet."),
    ),
  );
  on("tests", node, update);
  update();
  return node;
}

function askToDelete(name) {
  ask(`Delete ${name}?`, el("p", "It moves to the folder .retake/replaced in the project."), "Delete", async () => {
    await api("DELETE", `scripts/${encodePath(name)}`);
    await refresh();
    location.hash = "";
  });
}

function askToReplace(name) {
  ask(
    `Record ${name} again?`,
    el("p", "The test as it is now moves to the folder .retake/replaced in the project."),
    "Record",
    () => startJob("record", { name, replace: true }),
  );
}

export function testScreen(name, wantedTab) {
  const find = () => store.tests.find((test) => test.name === name);
  if (!find()) return el("p.empty", `There is no test called ${name}.`);
  const tab = Object.hasOwn(TABS, wantedTab) ? wantedTab : wentWrong(find()) ? "result" : "steps";
  const status = el("span"),
    proof = el("div.stack");
  const run = button("▶ Run", () => saveDraft(name).then(() => runTests([name])), { style: ".primary", key: "R" });
  const tabLink = ([key, [title]], index) =>
    el(
      "a",
      { href: testAddress(name, key), ariaCurrent: key === tab ? "page" : null, ariaKeyShortcuts: index + 1 },
      title,
    );
  const node = el(
    "div.screen",
    el(
      "div.heading",
      el("h1", name),
      status,
      button("Delete", () => askToDelete(name), { style: ".quiet" }),
      button("Record again", () => askToReplace(name)),
      run,
    ),
    proof,
    el("div.tabs", Object.entries(TABS).map(tabLink)),
    TABS[tab][1](name),
  );
  function update() {
    const hasProof = store.proofs.has(name);
    fill(status, !hasProof && el(`span.badge.${statusOf(find())}`, STATUS_WORDS[statusOf(find())]));
    fillIfChanged(proof, store.proofs.get(name) ?? null, proofView);
    run.disabled = store.job.running;
  }
  on("tests", node, update);
  on("job", node, update);
  on("finished", node, () => {
    if (store.job.kind === "run" && store.job.test === name && wentWrong(find() ?? {}))
      location.hash = testAddress(name, "result");
  });
  update();
  return node;
}
