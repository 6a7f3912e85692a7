// Building blocks. Every string becomes a text node or an attribute, and never markup.

const byId = (id) => document.getElementById(id);
const percent = (share) => `${Math.round(100 * share)}%`;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const note = (text) => html("p", { class: "note" }, text);
const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));

// `cell(row, column)` gives a shade from -1 to 1, a tooltip and, if wanted, a text.
function heatTable(kind, rows, columns, cell) {
  const heading = (scope, text) => html("th", { scope }, html("span", {}, text));
  const line = (name, at) =>
    html("tr", {}, heading("row", name), columns.map((_, column) => {
      const [shade, title, text] = cell(at, column);
      const box = html("td", { title }, text);
      const colour = shade < 0 ? "var(--doubt)" : "var(--accent)";
      box.style.background = `color-mix(in srgb, ${colour} ${100 * Math.abs(shade)}%, var(--page))`;
      return box;
    }));
  const top = html("tr", {}, html("th"), columns.map((name) => heading("col", name)));
  return html("table", { class: `heat ${kind}` }, top, rows.map(line));
}

function showTotals({ pairs_learned, vocabulary_size, mode }) {
  const totals = `${pairs_learned} pairs learned, ${vocabulary_size} words and phrases`;
  byId("totals").textContent = mode ? `${totals}, mode ${mode}` : totals;
}
