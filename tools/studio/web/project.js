// Choosing the game, the doctor's findings, and secrets.
import { askToRecord } from "./sidebar.js";
import { api, on, refresh, startJob, store } from "./store.js";
import { banner, button, el, fill, fillIfChanged, guarded, lineForm, sentence, waiting } from "./ui.js";

const TONES = { good: "passed", note: "flaky", problem: "failed" };
const isExamining = () => store.job.running && store.job.kind === "doctor";
const shellQuote = (word) => (/^[\w./+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function findingsView([examining, doctor]) {
  if (examining) return waiting("Starting the game a few times, out of sight, to see what Retake can see in it…");
  if (doctor?.error) return banner("failed", "This game cannot be tested yet", el("pre", sentence(doctor.error)));
  return (
    doctor &&
    el(
      "dl.findings",
      doctor.items.map(({ topic, tone, text }) => [
        el("dt", el(`span.dot.${TONES[tone]}`, { role: "img", ariaLabel: tone }), topic),
        el("dd", text),
      ]),
    )
  );
}

function findings() {
  const node = el("div");
  const update = () => fillIfChanged(node, [isExamining(), store.doctor], findingsView);
  on("job", node, update);
  update();
  return node;
}

export function welcomeScreen() {
  const command = el("input", {
    type: "text",
    required: true,
    autofocus: true,
    placeholder: "/path/to/game --windowed",
  });
  const games = el("div.games");
  const offer = (path) =>
    button(path.split("/").pop(), () => ((command.value = shellQuote(path)), command.focus()), { title: path });
  const group = (title, paths) =>
    paths.length > 0 && el("section", el("h3", title), el("div.chips", paths.sort().map(offer)));
  api("GET", "games").then(({ here, installed }) =>
    fill(games, group("In this folder", here), group("Installed", installed)),
  );
  const onsubmit = guarded((event) => {
    event.preventDefault();
    location.hash = "project";
    return startJob("init", { command: command.value });
  });
  return el(
    "div.page.narrow",
    el("div.hero", el("h1", "Which game do you test?"), el("p", `Its tests will be kept in ${store.project.root}.`)),
    el(
      "form.line-form",
      { onsubmit },
      el("label.field", "The command that starts it", command),
      el("button.primary", "Set up"),
    ),
    findings(),
    games,
  );
}

export function secretForm(name, label = "Keep") {
  return lineForm({ type: "password", ariaLabel: name, placeholder: `The value of ${name}` }, label, async (value) => {
    await api("POST", "secrets", { name, value });
    await refresh();
  });
}

function settingsView({ game, problem, secrets = {} }) {
  return [
    problem ? banner("failed", "The project's settings cannot be used", el("pre", problem)) : el("pre", game),
    Object.keys(secrets).length > 0 &&
      el(
        "section",
        el("h3", "Secrets"),
        el(
          "p.facts",
          "Passwords that tests type. They are never saved, so give them again each time you start the studio.",
        ),
        el(
          "dl.findings",
          Object.keys(secrets)
            .sort()
            .map((name) => [
              el(
                "dt",
                el(secrets[name] ? "span.dot.passed" : "span.dot.new", {
                  role: "img",
                  ariaLabel: secrets[name] ? "set" : "not set",
                }),
                name,
              ),
              el("dd", secretForm(name, secrets[name] ? "Change" : "Keep")),
            ]),
        ),
      ),
  ];
}

export function projectScreen() {
  const settings = el("div.stack");
  const update = () => fillIfChanged(settings, store.project, settingsView);
  on("tests", settings, update);
  update();
  return el(
    "div.page",
    el(
      "div.heading",
      el("h1", "The game"),
      button("Examine it", () => startJob("doctor")),
      !store.tests.length && button("Record your first test", askToRecord, { style: ".primary" }),
    ),
    settings,
    el(
      "section",
      el("h3", "What Retake can see"),
      findings(),
      el("p.facts", "Examine the game again after a new build, or when a test cannot see something."),
    ),
  );
}
