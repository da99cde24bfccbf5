// Changes of the game's state, as the server lists them: {path, before, after, topic}.
import { el } from "./ui.js";

const SUMMED_UP = 3;
const TOPICS = {
  value: "Values",
  text: "On the screen",
  server: "On the server",
  widget: "Widgets",
  world: "The world",
  restless: "Changing by itself",
};

// The text on the screen that `path` stands for, if it does.
export const textOf = (path) => path.match(/^(?:client\d\.)?text:(.*)$/s)?.[1];

function brief({ path, before, after }) {
  if (textOf(path) !== undefined) return `“${textOf(path)}” ${after === "absent" ? "goes" : "appears"}`;
  return before === "absent" ? `${path} is ${after}` : `${path} ${before} → ${after}`;
}

export function summary(changes) {
  const telling = changes.filter(({ topic }) => ["value", "text"].includes(topic));
  const shown = telling.length ? telling : changes.filter(({ topic }) => topic !== "restless");
  return shown.slice(0, SUMMED_UP).map(brief).join(" · ");
}

export function changeCells({ path, before, after }, hasChanged = true) {
  const text = textOf(path);
  const value = (shown) => (text !== undefined && shown === "absent" ? "not shown" : shown);
  return [
    el("span.path", { title: path }, text === undefined ? path : `“${text}”`),
    el("span.value", hasChanged && el("span.was", value(before), " → "), value(after)),
  ];
}

export function changesView(changes) {
  if (!changes.length) return el("p.facts", "Nothing changed that Retake can see.");
  return Object.entries(TOPICS).map(([topic, title]) => {
    const rows = changes.filter((change) => change.topic === topic);
    return (
      rows.length > 0 &&
      el(
        "details.changes",
        { open: ["value", "text"].includes(topic) || topic === changes[0].topic },
        el("summary", title, el("span.facts", ` ${rows.length}`)),
        rows.map((change) => el("div.change", changeCells(change))),
      )
    );
  });
}

// A box on a picture, from shares of its size.
export const outline = (spec, { x, y, w, h }) =>
  el(spec, { style: `left: ${100 * x}%; top: ${100 * y}%; width: ${100 * w}%; height: ${100 * h}%` });
