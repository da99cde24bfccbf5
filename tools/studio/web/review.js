// What changed in the game, by group, to be accepted once its diff has been seen.
import { on, runTests, startJob, store, testAddress } from "./store.js";
import { banner, button, el, fillIfChanged, plural, waiting } from "./ui.js";

const LINES_SHOWN = 400;
const TESTS_SHOWN = 12;

export async function startReview(names) {
  await startJob("review", { names });
  store.review = null;
  location.hash = "review";
}

function diffView(text, isDiff) {
  const lines = text
    .trimEnd()
    .split("\n")
    .filter((line) => !isDiff || !line.startsWith("--- "));
  const classOf = (line) =>
    line.startsWith("+++ ") ? ".file-name" : ({ "+": ".added", "-": ".removed", "@": ".facts" }[line[0]] ?? "");
  const plain = (line) => line.replace(/^\+\+\+ (b\/)?/, "").replace(/^@@ -(\d+).*/, "line $1");
  const view = (line) => el(`div${isDiff ? classOf(line) : ""}`, (isDiff ? plain(line) : line) || " ");
  const more =
    lines.length > LINES_SHOWN &&
    button(
      `Show ${plural(lines.length - LINES_SHOWN, "more line")}`,
      () => more.replaceWith(el("div", lines.slice(LINES_SHOWN).join("\n"))),
      { style: ".more" },
    );
  return el("pre.diff", { tabIndex: 0 }, lines.slice(0, LINES_SHOWN).map(view), more);
}

function groupView(group, index, review, isBusy) {
  const accept = () => startJob("accept", { review: review.number, group: index });
  const advice = !group.acceptable
    ? "This cannot be accepted here: report it, or edit the test."
    : !group.routine && "Look twice: this is often a bug.";
  return el(
    "section.group",
    el(
      "div.heading",
      el("h2", group.summary),
      group.accepted
        ? el("span.badge.passed", "Accepted")
        : group.acceptable &&
            button(`Accept for ${plural(group.tests.length, "test")}`, accept, {
              style: group.routine ? ".primary" : "",
              disabled: isBusy,
            }),
    ),
    advice && el("p.note", advice),
    el(
      "div.chips",
      group.tests.slice(0, TESTS_SHOWN).map((name) => el("a", { href: testAddress(name) }, name)),
      group.tests.length > TESTS_SHOWN && el("span.facts", `and ${group.tests.length - TESTS_SHOWN} more`),
    ),
    diffView(group.details ?? "", group.acceptable),
  );
}

function reviewView([review, kind]) {
  if (kind === "review") return waiting("Replaying past each difference, to find all that changed…");
  if (!review) return el("p.empty", "There is nothing to review. Run some tests, and review those that fail.");
  const { groups, edited, red } = review;
  return [
    el("div.heading", el("h1", groups.length ? `${plural(groups.length, "change")} to review` : "Nothing has changed")),
    edited.length > 0 &&
      (red.length
        ? banner("flaky", `${plural(edited.length, "test")} updated. ${plural(red.length, "test")} still to mend.`)
        : banner("passed", `${plural(edited.length, "test")} updated, and passing.`)),
    groups.length > 0 &&
      !edited.length &&
      el("p.facts", "Accept what the designers intended. Nothing is written until you do."),
    groups.map((group, index) => groupView(group, index, review, Boolean(kind))),
  ];
}

export function reviewScreen() {
  const node = el("div.page");
  const update = () => fillIfChanged(node, [store.review, store.job.running && store.job.kind], reviewView);
  on("job", node, update);
  // The list of tests shows results of runs only.
  on("finished", node, () => {
    const { kind, error, review } = store.job;
    if (kind === "accept" && !error && review.edited.length) runTests(review.edited).catch(() => {});
  });
  update();
  return node;
}
