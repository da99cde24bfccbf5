// A recording under way: its steps in plain words, beside the game's picture and state.
import { summary } from "./changes.js";
import { picturePicker, statePicker } from "./record_checks.js";
import { api, on, store } from "./store.js";
import { ask, banner, button, el, fill, fillIfChanged, lineForm, poll, sentence, waiting } from "./ui.js";

const POLL_MS = 300;

const order = (name, body = {}) => api("POST", `recording/${name}`, body);
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function markView({ tick, text, check }) {
  return el(
    check ? "div.check" : "div.remark",
    el("span", check ?? text),
    button("✕", () => order("retract", { tick, text }), { style: ".quiet", ariaLabel: `Remove: ${check ?? text}` }),
  );
}

const actorOf = (client = 0) => (store.job.players > 1 ? `Player ${client + 1}: ` : "");

function stepView({ number, client, words, changes, marks }) {
  return el(
    "li",
    el("span.number", number || ""),
    el(
      "div",
      el("strong", number ? actorOf(client) + words : store.job.from_line ? "The earlier steps have been played" : words),
      el("p.facts", summary(changes)),
      marks.map(markView),
    ),
  );
}

// The game does not go back, so a step that changed its values leaves them changed.
function undo(step) {
  const leaveOut = () => order("undo", { tick: step.tick });
  const lasting = step.changes.filter(({ topic }) => topic === "value");
  if (!lasting.length) return leaveOut();
  ask(
    "Leave this step out?",
    [
      el("p", el("strong", step.words)),
      el("p.facts", summary(lasting)),
      el(
        "p",
        "The game does not go back, so these values stay as they are now. If later steps depend on them, record again instead.",
      ),
    ],
    "Leave it out",
    leaveOut,
  );
}

function gmForm(commands) {
  const ids = store.job.players > 1 ? "{me} is player 1, {player2} the next" : "{me} is your player";
  const form = lineForm(
    { placeholder: `A GM command; ${ids}`, ariaLabel: "GM command", ariaKeyShortcuts: "G" },
    "Send",
    (text) => order("gm", { text }),
  );
  form.firstChild.setAttribute("list", (commands.id = "gm-commands"));
  return form;
}

const commandOptions = (commands) =>
  Object.keys(commands)
    .sort()
    .map((name) =>
      el("option", { value: commands[name].startsWith("player") ? `${name} {me} ` : `${name} ` }, commands[name]),
    );

function liveView() {
  let last = null;
  const steps = el("ol.live-steps", { tabIndex: 0, ariaLabel: "Steps" });
  const [time, state, warnings, reply, commands] = ["span.clock", "span.badge", "div.stack", "p.facts", "datalist"].map(
    (spec) => el(spec),
  );
  const pictureTitle = el("h3");
  const pause = button("", () => order(store.job.phase === "paused" ? "resume" : "pause"), {
    key: "P",
    title: "Ctrl+Shift+F11 in the game pauses",
  });
  const undoButton = button("Undo step", () => undo(last), { key: "U", disabled: true });
  const node = el(
    "div.screen",
    el(
      "div.heading",
      state,
      el("h1", store.job.test),
      time,
      undoButton,
      pause,
      button("■ Stop and prove", () => order("stop"), {
        style: ".primary",
        key: "S",
        title: "Or Ctrl+Shift+F12 in the game",
      }),
    ),
    warnings,
    el(
      "div.columns",
      el(
        "section.column",
        el("h3", "Steps"),
        steps,
        lineForm({ placeholder: "A note on this step", ariaLabel: "Note", ariaKeyShortcuts: "T" }, "Add", (text) =>
          order("note", { text }),
        ),
        gmForm(commands),
        commands,
        reply,
      ),
      el("section.column", pictureTitle, picturePicker(order), statePicker(order)),
    ),
  );

  function showPhase() {
    const paused = store.job.phase === "paused";
    fill(state, paused ? "Paused" : "● Recording").className = paused ? "badge flaky" : "badge failed";
    fill(pause, paused ? "Resume" : "Pause");
    fillIfChanged(warnings, store.job.items.slice(-1), (all) => all.map((text) => banner("flaky", sentence(text))));
  }
  on("job", node, showPhase);
  showPhase();
  poll(node, POLL_MS, async () => {
    const live = await api("GET", "recording");
    const wasAtEnd = steps.scrollTop + steps.clientHeight >= steps.scrollHeight - 40;
    last = live.steps.at(-1);
    undoButton.disabled = !last.number;
    fill(time, clock(live.seconds));
    fill(pictureTitle, actorOf(last.client) || "Picture: ", "drag over a part to check it");
    fillIfChanged(
      steps,
      live.steps.map((step) => ({ ...step, changes: step.changes.filter(({ topic }) => topic !== "restless") })),
      (all) => all.map(stepView),
    );
    if (wasAtEnd) steps.scrollTop = steps.scrollHeight;
    fillIfChanged(commands, live.gm.commands, commandOptions);
    const { command, accepted, reply: words } = live.gm.last ?? {};
    fill(reply, command && `${command}: ${accepted ? "done" : "refused"}${words ? `. ${words}` : ""}`);
  });
  return node;
}

function phaseView(phase) {
  if (phase === "live") return liveView();
  return el(
    "div.page.narrow",
    el(
      "div.hero",
      el("h1", phase === "proving" ? `Proving ${store.job.test}` : "Opening the game"),
      waiting(
        phase === "proving"
          ? "Replaying it with other luck, dates and pacing, to keep only the checks that always hold…"
          : store.job.from_line
            ? "It plays the earlier steps first, and then it is your turn."
            : "It gets a window of its own.",
      ),
      store.job.ending && el("p.facts", `${sentence(store.job.ending)}. What you had played is kept.`),
      button(phase === "proving" ? "Skip the proof" : "Cancel", () => api("POST", "job/cancel", {}), {
        style: ".quiet",
      }),
    ),
  );
}

export function recordScreen() {
  const node = el("div.holder");
  const update = () =>
    fillIfChanged(
      node,
      ["recording", "paused"].includes(store.job.phase) ? "live" : (store.job.phase ?? ""),
      phaseView,
    );
  on("job", node, update);
  update();
  return node;
}
