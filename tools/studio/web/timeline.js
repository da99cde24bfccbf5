// A replay, step by step: a lane for each player, pictures before and after, what changed, and the log.
import { differencesView, duration } from "/report/views.js";
import { changesView, outline } from "./changes.js";
import { saveDraft } from "./editor.js";
import { longList } from "./long_list.js";
import { api, encodePath, on, startJob, store } from "./store.js";
import { banner, button, el, fill, guarded, sentence, waiting } from "./ui.js";

const ROW_HEIGHT = 34;
const SMALL_TARGET = 0.12; // of the height; a dot would hide its caption

const wordsOf = (step) => step.words || "Check";
const pictureAddress = (trace, number, client, when) => `/api/trace/${number}/${client}/${when}?replay=${trace.id}`;

function lanes(trace, choose) {
  const [first, last] = trace.pictured;
  const numbers = trace.steps.map((_, index) => index + 1).slice(first - 1, last);
  function cell(number, client) {
    const step = trace.steps[number - 1];
    const node = button(
      [
        el("img", {
          loading: "lazy",
          alt: "",
          src: pictureAddress(trace, number, client, "after"),
          onerror: ({ target }) => (target.style.opacity = 0),
        }),
        el("span", step.client === client ? `${number} ${wordsOf(step)}` : "\u00a0"),
      ],
      () => choose(number),
      { style: step.client !== client ? ".idle" : step.passed ? "" : ".broken", tabIndex: -1, title: wordsOf(step) },
    );
    node.dataset.step = number;
    return node;
  }
  return el(
    "div.lanes",
    Array.from({ length: trace.players }, (_, client) =>
      el(
        "div.lane",
        trace.players > 1 && el("h3", `Player ${client + 1}`),
        numbers.map((number) => cell(number, client)),
      ),
    ),
  );
}

function pictures(trace, number, scene) {
  const figure = (client, when, ...marks) => {
    const source = pictureAddress(trace, number, client, when);
    const onerror = ({ target }) => target.parentNode.replaceWith(el("p.facts", "The game showed nothing then."));
    return el(
      "figure",
      el("h3", trace.players > 1 ? `Player ${client + 1}, ${when}` : when),
      el(
        "a.frame-picture",
        { href: source, target: "_blank" },
        el("img", { src: source, alt: `The game ${when} step ${number}`, onerror }),
        marks,
      ),
    );
  };
  const actor = trace.steps[number - 1].client;
  const others = Array.from({ length: trace.players }, (_, client) => client).filter((client) => client !== actor);
  return el(
    "div.pair",
    figure(
      actor,
      "before",
      scene.target && outline("div.target", scene.target),
      scene.point && !(scene.target?.h < SMALL_TARGET) && outline("div.point", scene.point),
    ),
    figure(actor, "after"),
    others.map((client) => [figure(client, "before"), figure(client, "after")]),
  );
}

function sceneView(trace, number, scene, replay) {
  const step = trace.steps[number - 1];
  const isPictured = number >= trace.pictured[0] && number <= trace.pictured[1];
  const logLine = ({ time, server, text }) =>
    el("div", el("span.facts", `${time.toFixed(2)} ${server ? "server" : "game"} `), text);
  return [
    el(
      "div.line",
      el("h2", wordsOf(step)),
      el("p.facts", `line ${step.line} · at ${duration(step.begin)} · took ${duration(step.end - step.begin)}`),
    ),
    number === trace.failed_step &&
      (scene.differences.length ? differencesView(scene.differences) : el("pre.reason.failed", trace.reason)),
    isPictured ? pictures(trace, number, scene) : button("Replay for pictures of this part", () => replay(number)),
    el(
      "div.pair",
      el("section", el("h3", "What changed"), changesView(scene.changes)),
      el(
        "section",
        el("h3", "The game's log"),
        scene.log.length ? el("pre", scene.log.map(logLine)) : el("p.facts", "It printed nothing in this step."),
      ),
    ),
  ];
}

function traceView(trace, firstChosen, replay) {
  let chosen = 0;
  trace.steps[0].words ||= "The game starts";
  const detail = el("div.scrolling");
  const row = (step, index) =>
    el(
      "div.row",
      { onclick: () => choose(index + 1), title: wordsOf(step) },
      el(step.passed ? "span.dot.passed" : "span.dot.failed"),
      el("span.time", index + 1),
      el("span.name", wordsOf(step)),
    );
  const list = longList({
    label: "Steps",
    heightOf: () => ROW_HEIGHT,
    view: row,
    onMove: (index) => choose(index + 1),
  });
  const choose = guarded(async (number) => {
    list.choose((chosen = number) - 1);
    for (const cell of strip.querySelectorAll("button"))
      cell.classList.toggle("chosen", Number(cell.dataset.step) === number);
    strip.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const scene = await api("GET", `trace/${number}`);
    if (chosen === number) fill(detail, sceneView(trace, number, scene, replay));
  });
  const strip = lanes(trace, choose);
  list.show(trace.steps);
  queueMicrotask(() => choose(Math.min(firstChosen || trace.failed_step || 1, trace.steps.length)));
  return [strip, el("div.columns.timeline", list.node, detail)];
}

export function timelineView(name) {
  const node = el("div.holder");
  let awaited = null,
    chosen = 0,
    failure;

  async function showReplay() {
    if (store.job.id !== awaited || store.job.running) return;
    const id = awaited,
      { error } = store.job;
    awaited = null;
    const trace = !error && { ...(await api("GET", "trace")), id };
    if (!trace?.steps?.length)
      return fill(node, banner("failed", "It cannot be replayed", el("pre", sentence(error ?? trace.reason ?? ""))));
    fill(
      node,
      failure && !trace.reason && banner("skipped", "It passes now, though its last run did not."),
      traceView(trace, chosen, replay),
    );
  }

  const replay = guarded(async (number = 0) => {
    chosen = number;
    fill(node, waiting("Replaying the test, with pictures…"));
    try {
      await saveDraft(name);
      const results = await api("GET", `results/${encodePath(name)}`);
      failure = results.find(({ status }) => status !== "passed");
      const { seed, step, name: result } = failure ?? {};
      ({ id: awaited } = await startJob("trace", {
        name,
        result,
        seed: failure?.attempts ? seed : null,
        around: number || step,
      }));
    } catch (error) {
      return fill(
        node,
        banner(
          "flaky",
          sentence(error.message),
          el(
            "p",
            button("Try again", () => replay(number)),
          ),
        ),
      );
    }
    await showReplay();
  });

  on("job", node, guarded(showReplay));
  replay();
  return node;
}
