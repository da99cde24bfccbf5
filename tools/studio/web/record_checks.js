// Adding a check while recording: by picking a value, or by dragging over the picture.
import { changeCells, outline, textOf } from "./changes.js";
import { api, store } from "./store.js";
import { ask, button, choice, el, fillIfChanged, guarded, numberField, poll } from "./ui.js";

const STATE_POLL_MS = 500;
const PICTURE_POLL_MS = 700;
const LEAST_DRAG = 0.01;

const readState = (filter) => api("GET", `recording/state?filter=${encodeURIComponent(filter)}`);
const wish = (order, check) => order("check", { text: JSON.stringify(check) });
const isNumber = (text) => Number.isFinite(Number(text));

// Freezes the game while the tester decides, so that the check is of what they saw.
async function whileFrozen(order, showDialog) {
  const wasRunning = store.job.phase === "recording";
  if (wasRunning) await order("pause");
  await showDialog();
  if (wasRunning)
    document.querySelector("dialog[open]")?.addEventListener(
      "close",
      guarded(() => order("resume")),
    );
}

function ruleChoices({ path, before, after }) {
  const isText = textOf(path) !== undefined;
  if (after === "absent") return choice("absent", true, isText ? "is not shown" : "is absent");
  if (isText) return choice("equals", true, "is shown");
  const difference = Number((after - before).toFixed(6));
  return [
    choice("equals", true, `equals ${after}`),
    isNumber(after) &&
      isNumber(before) &&
      choice("changed_by", false, `changed by ${difference > 0 ? "+" : ""}${difference} in this step`),
    isNumber(after) &&
      choice("between", false, "is between ", numberField("low", after), " and ", numberField("high", after)),
  ];
}

async function askForValueCheck(order, path) {
  const row = (await readState(path)).values.find((other) => other.path === path);
  if (!row) throw new Error(`${path} is gone`);
  ask("Check that", [el("p.subject", changeCells(row)[0]), ruleChoices(row)], "Add the check", (form) =>
    wish(order, { rule: form.get("choice"), path, low: Number(form.get("low")), high: Number(form.get("high")) }),
  );
}

export function statePicker(order) {
  const search = el("input", {
    type: "search",
    placeholder: "Search the game's state",
    ariaLabel: "Search the state",
    ariaKeyShortcuts: "F",
  });
  const rows = el("div.state");
  const rowView = (row) =>
    button(changeCells(row, row.changed), () => whileFrozen(order, () => askForValueCheck(order, row.path)), {
      style: row.changed ? ".change.recent" : ".change",
      ariaLabel: `Check ${row.path}`,
    });
  let isPressed = false;
  async function update() {
    const state = await readState(search.value);
    if (isPressed) return;
    fillIfChanged(rows, state, ({ values, total }) => [
      values.map(rowView),
      total > values.length && el("p.facts", `${total - values.length} more; search to find them.`),
      !total && el("p.facts", "Nothing matches."),
    ]);
  }
  rows.onpointerdown = () => {
    isPressed = true;
    addEventListener("pointerup", () => (isPressed = false), { once: true });
  };
  search.oninput = guarded(update);
  poll(rows, STATE_POLL_MS, update);
  return [el("h3", "State: pick a value to check it"), search, rows];
}

async function askForPictureCheck(order, area) {
  const isInside = ({ x, y, w, h }) =>
    Math.abs(x + w / 2 - area.x - area.w / 2) <= area.w / 2 && Math.abs(y + h / 2 - area.y - area.h / 2) <= area.h / 2;
  const texts = (await readState("text:")).values.filter(({ place }) => place && isInside(place)).slice(0, 8);
  const checks = [...texts.map(({ path }) => ({ rule: "equals", path })), { rule: "looks_like", ...area }];
  const box = ({ path }, index) =>
    el(
      "label.choice",
      el("input", { type: "checkbox", name: "check", value: index, checked: Boolean(path) || !texts.length }),
      el("span", path ? `shows “${textOf(path)}”` : "looks exactly like this here"),
    );
  ask("Check that the screen", checks.map(box), "Add the check", async (form) => {
    for (const index of form.getAll("check")) await wish(order, checks[index]);
  });
}

export function picturePicker(order) {
  const image = el("img", { alt: "The game", draggable: false, hidden: true });
  const frame = el("div.frame-picture.pickable", image);
  let start = null,
    area = null;
  const clamp = (share) => Math.min(Math.max(share, 0), 1);
  function pointOf(event) {
    const bounds = image.getBoundingClientRect();
    return {
      x: clamp((event.clientX - bounds.left) / bounds.width),
      y: clamp((event.clientY - bounds.top) / bounds.height),
    };
  }
  frame.onpointerdown = (event) => {
    frame.setPointerCapture(event.pointerId);
    [start, area] = [pointOf(event), null];
  };
  frame.onpointermove = (event) => {
    if (!start) return;
    const { x, y } = pointOf(event);
    area = { x: Math.min(x, start.x), y: Math.min(y, start.y), w: Math.abs(x - start.x), h: Math.abs(y - start.y) };
    frame.querySelector(".target")?.remove();
    frame.append(outline("div.target", area));
  };
  frame.onpointerup = guarded(async () => {
    start = null;
    frame.querySelector(".target")?.remove();
    if (area?.w > LEAST_DRAG && area.h > LEAST_DRAG) await whileFrozen(order, () => askForPictureCheck(order, area));
  });
  poll(frame, PICTURE_POLL_MS, async () => {
    const reply = await fetch("/api/recording/picture");
    if (!reply.ok) return;
    URL.revokeObjectURL(image.src);
    Object.assign(image, { src: URL.createObjectURL(await reply.blob()), hidden: false });
  });
  return frame;
}
