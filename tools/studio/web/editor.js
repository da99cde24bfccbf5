// A script as a list of steps beside its Lua. Both change one draft, which is saved only over the version
// that it was made from.
import { codeEditor } from "./code.js";
import { stepList } from "./step_list.js";
import { api, encodePath, refresh, startJob, store } from "./store.js";
import { button, debounced, el, fill, guarded, poll, sentence } from "./ui.js";

const OUTLINE_DELAY_MS = 250;
const DISK_POLL_MS = 1500;

// Unsaved text by test, as {source, version}, so that looking at another screen loses nothing.
const drafts = new Map();
addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());

const scriptPath = (name) => `scripts/${encodePath(name)}`;
let onSaved = () => {};

export async function saveDraft(name) {
  const draft = drafts.get(name);
  if (!draft) return;
  const { version } = await api("PUT", scriptPath(name), draft);
  if (drafts.get(name) === draft) drafts.delete(name);
  else drafts.get(name).version = version;
  onSaved(name, { source: draft.source, version });
  store.proofs.delete(name);
  await refresh();
}

function conflictView(takeTheirs, keepMine) {
  return el(
    "div.banner.flaky",
    el("div", el("strong", "This file has changed on disk."), " Your edits are not saved over it."),
    button("Save mine as a copy", keepMine),
    button("Load theirs", takeTheirs, { title: "Ctrl+Z in the Lua brings yours back" }),
  );
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  el("a", { href, download: `${name.split("/").pop()}.lua` }).click();
}

function open(node, name, file) {
  let saved = file,
    version = drafts.get(name)?.version ?? file.version;
  const notice = el("div.stack"),
    state = el("span.facts");
  const save = button("Save", () => saveDraft(name), { title: "Ctrl+S" });
  const code = codeEditor(name, drafts.get(name)?.source ?? file.source, {
    onChange: () => (noteDraft(), outlineSoon()),
    onLine: (line) => steps.chooseLine(line),
    onSave: () => save.click(),
  });
  const steps = stepList({
    onLine: code.showLine,
    async onEdit(edit) {
      code.replace((await api("POST", "edit", { ...edit, source: steps.source() })).source, steps.source());
      await showOutline();
      await saveDraft(name);
    },
    onRecordFrom: (line) => saveDraft(name).then(() => startJob("record", { name, from_line: line })),
  });

  function noteDraft() {
    const source = code.text();
    if (source === saved.source) drafts.delete(name);
    else drafts.set(name, { source, version });
    save.disabled = !drafts.has(name);
    fill(state, drafts.has(name) ? "Not saved" : "Saved");
  }

  async function showOutline() {
    const source = code.text();
    const outline = await api("POST", "outline", { source }).catch((error) => ({ problem: sentence(error.message) }));
    if (source === code.text()) steps.show(outline, source);
  }
  const outlineSoon = debounced(showOutline, OUTLINE_DELAY_MS);

  function adopt(newer) {
    [saved, version] = [newer, newer.version];
    fill(notice);
    noteDraft();
  }

  async function watchDisk() {
    const known = version;
    const newer = await api("GET", `${scriptPath(name)}?unless=${known}`);
    if (!newer || version !== known) return;
    const load = () => (code.replace(newer.source, code.text()), adopt(newer));
    if (!drafts.has(name) || newer.source === code.text()) load();
    else if (!notice.firstChild)
      fill(
        notice,
        conflictView(load, () => download(name, code.text())),
      );
  }

  onSaved = (savedName, newer) => savedName === name && adopt(newer);
  fill(
    node,
    notice,
    el(
      "div.columns",
      el("section.column", el("div.caption", el("h3", "In plain words")), steps.node),
      el(
        "section.column",
        el("div.caption", el("h3", `tests/${name}.lua`), state, button("Undo", code.undo, { title: "Ctrl+Z" }), save),
        code.node,
      ),
    ),
  );
  code.refresh();
  noteDraft();
  showOutline();
  poll(notice, DISK_POLL_MS, watchDisk);
}

export function editorView(name) {
  const node = el("div.holder");
  guarded(async () => {
    const file = await api("GET", scriptPath(name));
    if (node.isConnected) open(node, name, file);
  })();
  return node;
}
