// Small parts that every screen uses. Text only ever becomes text nodes.
import { el, plural } from "/report/views.js";

export { el, plural };
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(2).filter(Boolean));
  return node;
}

export function toast(message) {
  document.querySelector(".toast")?.remove();
  const node = el("div.toast", { role: "alert", onclick: () => node.remove() }, sentence(message));
  (document.querySelector("dialog[open]") ?? document.body).append(node);
  setTimeout(() => node.remove(), 9000);
}

// An event handler whose failure is shown to the tester.
export const guarded =
  (action) =>
  async (...args) => {
    try {
      return await action(...args);
    } catch (error) {
      toast(error.message);
    }
  };

// `key` is a shortcut that works while the button is on the screen and nobody is typing.
export function button(label, action, { style = "", key, ...properties } = {}) {
  const title = [properties.title, key && `(${key})`].filter(Boolean).join(" ");
  const node = el(`button${style}`, { type: "button", onclick: guarded(action), ...properties, title }, label);
  if (key) node.ariaKeyShortcuts = key;
  return node;
}

export function pressShortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.closest("textarea, select, input:not([type=checkbox]), .CodeMirror")) return;
  const target = [...document.querySelectorAll("[aria-keyshortcuts]")].find(
    (node) => node.ariaKeyShortcuts === event.key.toUpperCase() && node.offsetParent,
  );
  if (!target) return;
  event.preventDefault();
  target.focus();
  target.click();
}

// One line of input, which is emptied once `action` has taken it.
export function lineForm(properties, label, action) {
  const input = el("input", { type: "text", required: true, autocomplete: "off", ...properties });
  const onsubmit = guarded(async (event) => {
    event.preventDefault();
    await action(input.value);
    input.value = "";
  });
  return el("form.line-form", { onsubmit }, input, el("button", label));
}

// A dialog that stays open until `action` has succeeded, or it is cancelled.
export function ask(title, content, label, action) {
  const onsubmit = guarded(async (event) => {
    event.preventDefault();
    await action(new FormData(event.target));
    dialog.close();
  });
  const dialog = el(
    "dialog",
    { ariaLabel: title, onclose: () => dialog.remove() },
    el(
      "form",
      { onsubmit },
      el("h2", title),
      content,
      el(
        "div.buttons",
        button("Cancel", () => dialog.close()),
        el("button.primary", label),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

// A radio button. Fields among its words choose it when they are used.
export function choice(value, checked, ...words) {
  const radio = el("input", { type: "radio", name: "choice", value, checked });
  return el("label.choice", { oninput: () => (radio.checked = true) }, radio, el("span", ...words));
}

export const numberField = (name, value) => el("input", { type: "number", step: "any", name, value, ariaLabel: name });

export const banner = (tone, title, ...rest) =>
  el(`div.banner.${tone}`, { role: "status" }, el("div", el("strong", title), ...rest));

export const waiting = (words) => el("div.waiting", { role: "status" }, el("span.spinner"), words);

export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

// Calls `action` again and again, never twice at once, while `node` is on the page.
export function poll(node, milliseconds, action) {
  setTimeout(async function again() {
    if (!node.isConnected) return;
    if (!document.hidden) await action().catch(() => {});
    setTimeout(again, milliseconds);
  });
}

// Redraws `node` only when `data` differs, so that focus and clicks survive polling.
export function fillIfChanged(node, data, view) {
  const shown = JSON.stringify(data);
  if (node.shown === shown) return false;
  node.shown = shown;
  const focused = node.contains(document.activeElement) && document.activeElement.ariaLabel;
  fill(node, view(data));
  if (focused) [...node.querySelectorAll("button")].find((other) => other.ariaLabel === focused)?.focus();
  return true;
}
