// One utterance, word by word.

const FULL_ACTIVATION = 8;
const FAINTEST_ACTIVATION = 1;

const statusOf = ({ status, confidence }) =>
  html("span", { class: `status ${status}` }, `${status.replace("_", " ")} ${percent(confidence)}`);

// `answered` is what was published at the time, which a model that has learned on may not repeat.
function showExplanation(view, answered) {
  const differs = answered.frame !== view.frame || answered.status !== view.status;
  const words = view.words.map(({ word, concept, role, probability }) => {
    const isWrong = (view.part && role.startsWith(view.part)) || view.unknown_words.includes(word);
    return row("td", [isWrong ? html("mark", { dir: "auto" }, word) : word, concept || "nothing", role, percent(probability)]);
  });
  const parts = view.predicates.length
    ? view.predicates.flatMap((each, at) => [at && "; ", view.marked?.includes(each) ? html("mark", {}, each) : each])
    : [view.frame || "no frame"];
  const rest = view.predicates.length ? view.frame.slice(view.predicates.join("; ").length) : "";
  const rivals = view.alternatives.map(({ frame, probability }) =>
    row("td", [html("code", {}, frame || "none"), percent(probability)]));
  byId("explanation").replaceChildren(
    html("p", { dir: "auto" }, html("b", {}, view.text)),
    html("p", {}, html("code", {}, parts, rest), " ", statusOf(view), view.remembered && html("span", { class: "status" }, " remembered")),
    view.wrong ? html("p", { class: "wrong" }, view.wrong, view.part && ` (the ${view.part} is wrong)`) : "",
    view.lacking?.length ? html("p", {}, "It lacks ", html("code", {}, view.lacking.join("; "))) : "",
    differs ? note("This is how the model reads these words now, by themselves. Its answer at the time is in the list.") : "",
    html("div", { class: "columns" },
      html("div", {},
        html("ul", {}, view.reasons.map((reason) => html("li", {}, reason))),
        words.length > 0 && html("table", { id: "words" }, row("th", ["words", "mean", "role", "chance"]), words),
        html("table", {}, row("th", ["frames that were weighed", "chance"]), rivals)),
      html("div", {}, html("h3", {}, "The network's outputs at each word"), activations(view))));
}

function activations({ tokens, activations }) {
  const all = Object.entries(activations);
  if (!all.length) return note("This learner has no network, or had no words to read.");
  const reach = Math.max(...all.flatMap(([, values]) => values.map(Math.abs)));
  const [full, faintest] = [Math.min(reach, FULL_ACTIVATION) || 1, Math.min(reach / 8, FAINTEST_ACTIVATION)];
  const rows = all.filter(([, values]) => values.some((each) => Math.abs(each) >= faintest));
  return html("div", { id: "activations", class: "pan", tabindex: 0, role: "group", "aria-label": "Outputs" },
    heatTable("", rows.map(([label]) => label), tokens, (at, column) => {
      const value = rows[at][1][column];
      const text = Math.abs(value) >= faintest ? value.toFixed(1) : "";
      return [0.45 * Math.max(-1, Math.min(1, value / full)), `${value}`, text];
    }),
    note("Blue speaks for the label, and brown against it."));
}
