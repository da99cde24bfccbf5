// A list that draws only the rows in sight, so that its length costs nothing.
import { el } from "./ui.js";

const SPARE_ROWS = 12;

// `heightOf(item)` is in pixels. `onMove(index)` is called for the arrow keys, Home and End.
export function longList({ label, heightOf, view, onMove }) {
  const canvas = el("div.canvas");
  const node = el("div.long-list", { tabIndex: 0, role: "group", ariaLabel: label, onscroll: draw, onkeydown }, canvas);
  let items = [],
    tops = [0],
    chosen = -1,
    drawn = new Map();

  function rowAt(y) {
    let low = 0,
      high = items.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (tops[middle] <= y) low = middle;
      else high = middle;
    }
    return low;
  }

  function makeRow(index) {
    const row = view(items[index], index);
    row.style.cssText = `top: ${tops[index]}px; height: ${tops[index + 1] - tops[index]}px`;
    return row;
  }

  // Rows that stay are not moved, so that they keep the focus, and the rest go in order for Tab.
  function draw() {
    const first = Math.max(rowAt(node.scrollTop) - SPARE_ROWS, 0);
    const end = Math.min(rowAt(node.scrollTop + node.clientHeight) + SPARE_ROWS, items.length);
    const rows = new Map();
    for (let index = end - 1, next = null; index >= first; next = rows.get(index--)) {
      rows.set(index, drawn.get(index) ?? canvas.insertBefore(makeRow(index), next));
      rows.get(index).classList.toggle("chosen", index === chosen);
    }
    for (const row of [...canvas.children]) if (![...rows.values()].includes(row)) row.remove();
    drawn = rows;
  }

  function onkeydown(event) {
    const to = { ArrowDown: chosen + 1, ArrowUp: chosen - 1, Home: 0, End: items.length - 1 }[event.key];
    if (to === undefined || !items.length || !onMove) return;
    event.preventDefault();
    node.focus();
    onMove(Math.min(Math.max(to, 0), items.length - 1));
  }

  function show(newItems) {
    items = newItems;
    tops = [0];
    for (const item of items) tops.push(tops.at(-1) + heightOf(item));
    canvas.style.height = `${tops.at(-1)}px`;
    if (canvas.contains(document.activeElement)) node.focus();
    drawn = new Map();
    draw();
  }

  function choose(index, { reveal = true } = {}) {
    chosen = index;
    if (reveal && index >= 0)
      node.scrollTop = Math.min(Math.max(node.scrollTop, tops[index + 1] - node.clientHeight), tops[index]);
    draw();
  }

  new ResizeObserver(() => choose(chosen)).observe(node);
  return { node, show, choose };
}
