// The Lua editor, with completion and lint marks.
/* global CodeMirror */
import { api, encodePath } from "./store.js";
import { el } from "./ui.js";

const LINT_DELAY_MS = 400;
const functions = api("GET", "functions").catch(() => []);

// Functions of the API, or inside a string the other strings of this script.
async function complete(editor) {
  const cursor = editor.getCursor(),
    token = editor.getTokenAt(cursor);
  const isString = token.type === "string";
  if (isString && /^(["']).*\1$/.test(token.string) && cursor.ch === token.end) return null;
  const typed = editor
    .getLine(cursor.line)
    .slice(0, cursor.ch)
    .match(isString ? /[^"']*$/ : /\w*$/)[0];
  const describe = ({ name, signature, doc }) => ({
    text: name,
    render: (row) => row.append(el("strong", signature), el("span", doc.split(". ")[0].replaceAll("`", ""))),
  });
  const offers = isString
    ? [...new Set([...editor.getValue().matchAll(/"([^"\n]+)"/g)].map((match) => match[1]))].map((text) => ({ text }))
    : token.type === "comment"
      ? []
      : (await functions).map(describe);
  const list = offers.filter(({ text }) => text.startsWith(typed) && text !== typed).slice(0, 50);
  return { list, from: CodeMirror.Pos(cursor.line, cursor.ch - typed.length), to: cursor };
}

async function lint(name, source, editor) {
  const findings = await api("POST", `lint/${encodePath(name)}`, { source }).catch(() => []);
  return findings.map(({ file, line, column, error, message }) => {
    const isHere = file === `tests/${name}.lua`;
    const from = CodeMirror.Pos(isHere ? line - 1 : 0, isHere ? column - 1 : 0);
    const to = CodeMirror.Pos(from.line, editor.getTokenAt(CodeMirror.Pos(from.line, from.ch + 1)).end);
    return {
      from,
      to,
      severity: error ? "error" : "warning",
      message: isHere ? message : `${file}:${line}: ${message}`,
    };
  });
}

// Replaces only what differs, so that the cursor and the scrolling stay.
function replaceText(editor, text) {
  const old = editor.getValue(),
    most = Math.min(old.length, text.length);
  let head = 0,
    tail = 0;
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  editor.replaceRange(
    text.slice(head, text.length - tail),
    editor.posFromIndex(head),
    editor.posFromIndex(old.length - tail),
  );
}

export function codeEditor(name, source, { onChange, onLine, onSave }) {
  const holder = el("div.holder"),
    problems = el("div.problems", { role: "status" });
  const hint = () => editor.showHint({ hint: complete, completeSingle: false });
  const problemView = ({ from, severity, message }) =>
    el(
      `button.quiet.toned.${severity === "error" ? "failed" : "flaky"}`,
      { onclick: () => (editor.setCursor(from), editor.focus()) },
      `Line ${from.line + 1}: ${message}`,
    );
  const editor = CodeMirror(holder, {
    value: source,
    mode: "lua",
    theme: "retake",
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    indentUnit: 2,
    screenReaderLabel: "Lua",
    gutters: ["CodeMirror-lint-markers", "CodeMirror-linenumbers"],
    lint: {
      delay: LINT_DELAY_MS,
      getAnnotations: (text, options, self) => lint(name, text, self),
      onUpdateLinting: (found) => problems.replaceChildren(...found.slice(0, 50).map(problemView)),
    },
    extraKeys: { "Ctrl-Space": hint, "Ctrl-S": onSave, "Cmd-S": onSave, Tab: false, "Shift-Tab": false },
  });
  editor.on("changes", onChange);
  editor.on("cursorActivity", () => editor.hasFocus() && onLine(editor.getCursor().line + 1));
  editor.on("inputRead", (_, change) => /^[a-z]$/.test(change.text[0]) && hint());
  let marked = null;
  return {
    node: el("div.code", holder, problems),
    text: () => editor.getValue(),
    undo: () => editor.undo(),
    refresh: () => editor.refresh(),
    replace(text, basis) {
      if (basis !== editor.getValue()) throw new Error("the Lua has just changed; try again");
      replaceText(editor, text);
    },
    showLine(line) {
      if (marked) editor.removeLineClass(marked, "background", "marked");
      marked = editor.addLineClass(line - 1, "background", "marked");
      editor.scrollIntoView({ line: line - 1, ch: 0 }, 100);
    },
  };
}
