// The latest utterances, newest first.

class UtteranceList {
  #utterances = [];
  #chosen;
  #choose;

  constructor(choose) {
    this.#choose = choose;
    byId("troubled").addEventListener("input", () => this.#draw());
  }

  show(utterances, chosen) {
    [this.#utterances, this.#chosen] = [utterances, chosen];
    this.#draw();
  }

  #draw() {
    const list = byId("utterances");
    const focused = list.contains(document.activeElement) && document.activeElement.dataset.id;
    const shown = this.#utterances.filter((each) => !byId("troubled").checked || each.status !== "ok" || each.wrong);
    list.replaceChildren(...shown.reverse().map((each) => this.#item(each)));
    if (!shown.length) list.append(html("li", {}, note("None so far.")));
    if (focused) list.querySelector(`[data-id="${focused}"]`)?.focus({ preventScroll: true });
  }

  #item(each) {
    const attributes = { "data-id": each.id, "aria-pressed": each === this.#chosen, click: () => this.#choose(each) };
    return html("li", {}, html("button", attributes,
      html("span", { dir: "auto" }, each.text),
      statusOf(each),
      html("code", {}, each.frame || "no frame"),
      (each.actionable || each.executable) && html("small", {}, "The robot may act on it."),
      each.question && html("small", { dir: "auto" }, each.question),
      each.wrong && html("small", { class: "wrong" }, each.wrong)));
  }
}
