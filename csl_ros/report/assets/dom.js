// Building blocks. Every string becomes a text node or an attribute, and never markup.

const byId = (id) => document.getElementById(id);
const percent = (share) => `${Math.round(100 * share)}%`;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
// Right-to-left words must not reorder what is around them.
const isolated = (text) => html("bdi", {}, text);
const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
const note = (text) => html("p", { class: "note" }, text);
const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, typeof cell === "string" && cell ? isolated(cell) : cell)));

// The keyboard's focus stays on the item with the same `data-id`, or else in the list.
function refill(list, items) {
  const [hadFocus, focused] = [list.contains(document.activeElement), document.activeElement?.dataset.id];
  list.replaceChildren(...items);
  const controls = hadFocus ? [...list.querySelectorAll("[data-id]")] : [];
  (controls.find((each) => each.dataset.id === focused) ?? controls[0])?.focus({ preventScroll: true });
}

// `cell(row, column)` gives a shade from -1 to 1, a tooltip and, if wanted, a text.
function heatTable(kind, rows, columns, cell) {
  const heading = (scope, text) => html("th", { scope }, html("span", { dir: "auto" }, text));
  const line = (name, at) =>
    html("tr", {}, heading("row", name), columns.map((_, column) => {
      const [shade, title, text] = cell(at, column);
      const box = html("td", { title }, text);
      const colour = shade < 0 ? "var(--doubt)" : "var(--accent)";
      box.style.background = `color-mix(in srgb, ${colour} ${100 * Math.abs(shade)}%, var(--page))`;
      return box;
    }));
  const top = html("tr", {}, html("td"), columns.map((name) => heading("col", name)));
  return html("table", { class: `heat ${kind}` }, top, rows.map(line));
}

function showTotals({ pairs_learned, vocabulary_size }) {
  byId("totals").textContent = `${pairs_learned} pairs learned, ${vocabulary_size} words and phrases`;
}
