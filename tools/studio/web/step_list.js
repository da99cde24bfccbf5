// A script's steps in plain words, a row for each action, check and remark.
import { longList } from "./long_list.js";
import { ask, button, choice, el, fill, numberField } from "./ui.js";

const HEIGHTS = { action: 38, check: 26, remark: 26 };

function rowsOf({ steps, remarks }) {
  const rows = steps.flatMap(({ line, words, checks }, step) => [
    { kind: "action", line, step, words: words ?? (step ? "Then" : "The game starts") },
    ...checks.map((check, index) => ({ ...check, kind: "check", step, check: index })),
  ]);
  const notes = remarks.map(({ line, note, words }) => ({
    kind: "remark",
    line,
    words: words ?? note.replace(/^--\s*/, ""),
  }));
  return [...rows, ...notes].sort((a, b) => a.line - b.line);
}

const anyNumberPattern = (text) => `^${text.replace(/[\^$()%.[\]*+?-]/g, "%$&").replace(/\d+/g, "%d+")}$`;

// Each is [matcher, its words and fields, its arguments from the form].
function loosenings({ about, value }) {
  const isString = typeof value === "string",
    number = typeof value === "number" ? value : 0;
  const numbers =
    (...names) =>
    (form) =>
      names.map((name) => Number(form.get(name)));
  const margin = Math.ceil(Math.abs(number) / 10) || 1;
  return [
    about === "value" &&
      !isString && [
        [
          "between",
          ["is between ", numberField("low", number - margin), " and ", numberField("high", number + margin)],
          numbers("low", "high"),
        ],
        ["at_least", ["is at least ", numberField("least", number)], numbers("least")],
        ["increased", ["goes up"]],
        ["decreased", ["goes down"]],
      ],
    isString &&
      /\d/.test(value) && [
        ["matching", [`is “${value.replace(/\d+/g, "#")}”, with any number`], () => [anyNumberPattern(value)]],
      ],
    (isString || about === "text") && [
      [
        "containing",
        ["has in it ", el("input", { type: "text", name: "part", value: value ?? "", ariaLabel: "part" })],
        (form) => [form.get("part")],
      ],
    ],
    about === "value" && [
      ["changed", ["changes to anything"]],
      ["present", ["is there, whatever it is"]],
    ],
  ]
    .filter(Boolean)
    .flat();
}

function askToLoosen(row, onEdit) {
  const ways = loosenings(row);
  ask(
    "Loosen a check",
    [
      el("p.subject", row.words),
      el("p.facts", "Instead, check only that it"),
      ways.map(([, words], index) => choice(index, index === 0, ...words)),
    ],
    "Loosen",
    (form) => {
      const [matcher, , read = () => []] = ways[form.get("choice")];
      return onEdit({ step: row.step, check: row.check, matcher, arguments: read(form) });
    },
  );
}

function askToRecordFrom(row, onRecordFrom) {
  ask(
    "Record again from here?",
    [
      el("p.subject", row.words),
      el(
        "p",
        "The game plays the steps before this one, and then it is your turn. What you record replaces this step and all that follow.",
      ),
    ],
    "Record",
    () => onRecordFrom(row.line),
  );
}

export function stepList({ onLine, onEdit, onRecordFrom }) {
  let rows = [],
    source = "";
  const tool = (label, row, action) => button(label, action, { style: ".quiet", ariaLabel: `${label}: ${row.words}` });
  const tools = (row) =>
    row.kind === "action"
      ? [
          tool("Record from here", row, () => askToRecordFrom(row, onRecordFrom)),
          tool("Delete", row, () => onEdit({ step: row.step })),
        ]
      : row.kind === "check" && [
          row.about && tool("Loosen", row, () => askToLoosen(row, onEdit)),
          tool("Remove", row, () => onEdit({ step: row.step, check: row.check })),
        ];
  const choose = (index) => (list.choose(index), onLine(rows[index].line));
  const view = (row, index) =>
    el(
      `div.row.${row.kind}`,
      { onclick: () => choose(index) },
      row.kind === "action" && el("span.number", row.step + 1),
      el("span.name", { title: row.words }, row.words),
      el("span.tools", tools(row)),
    );
  const list = longList({ label: "Steps", heightOf: (row) => HEIGHTS[row.kind], view, onMove: choose });
  const problem = el("div.stack");
  return {
    node: el("div.holder.step-list", problem, list.node),
    source: () => source,
    chooseLine: (line) => list.choose(rows.findLastIndex((row) => row.line <= line)),
    show(outline, text) {
      fill(
        problem,
        outline.problem && el("p.note", `The steps cannot be read until the Lua is mended. ${outline.problem}`),
      );
      list.node.inert = Boolean(outline.problem);
      if (outline.problem) return;
      [rows, source] = [rowsOf(outline), text];
      list.show(rows);
    },
  };
}
