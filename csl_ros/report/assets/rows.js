// The list of sentences, a page at a time.

const ROWS_ON_A_PAGE = 50;

class SentenceList {
  #sentences = [];
  #page = 0;
  #chosen;
  #choose;
  #causes;
  #openQuestion;

  // `causes` has the heading of each group of misread sentences.
  constructor(choose, causes = new Map()) {
    [this.#choose, this.#causes] = [choose, causes];
    for (const id of ["group", "find"]) byId(id).addEventListener("input", () => this.#draw(0));
    byId("earlier").addEventListener("click", () => this.#draw(this.#page - 1));
    byId("later").addEventListener("click", () => this.#draw(this.#page + 1));
    byId("page").addEventListener("change", () => this.#draw(byId("page").valueAsNumber - 1 || 0));
  }

  show(sentences, chosen, openQuestion) {
    [this.#sentences, this.#chosen, this.#openQuestion] = [sentences, chosen, openQuestion];
    this.#draw(this.#page);
  }

  get found() {
    const [group, sought, order] = [byId("group").value, plain(byId("find").value), [...this.#causes.keys()]];
    const tests = { all: () => true, doubt: (each) => each.status !== "ok", misread: (each) => each.cause };
    const found = this.#sentences.filter(tests[group] ?? ((each) => each.cause === group))
      .filter((each) => !sought || plain(`${each.text}\n${each.frame ?? ""}\n${each.source ?? ""}`).includes(sought));
    return group === "misread" ? found.sort((a, b) => order.indexOf(a.cause) - order.indexOf(b.cause)) : found;
  }

  #draw(page) {
    const [found, isGrouped] = [this.found, byId("group").value === "misread"];
    const pages = Math.max(Math.ceil(found.length / ROWS_ON_A_PAGE), 1);
    page = within(0, Math.round(page), pages - 1);
    if (page !== this.#page) byId("utterances").scrollTop = 0;
    this.#page = page;
    const shown = found.slice(page * ROWS_ON_A_PAGE, (page + 1) * ROWS_ON_A_PAGE);
    const heading = ({ cause }) =>
      html("li", {}, html("h3", {}, `${this.#causes.get(cause)} (${found.filter((each) => each.cause === cause).length})`));
    refill(byId("utterances"), shown.flatMap((each, at) =>
      (isGrouped && each.cause !== shown[at - 1]?.cause ? [heading(each), this.#item(each)] : [this.#item(each)])));
    byId("rows").textContent = found.length ? `${page * ROWS_ON_A_PAGE + 1} to ${page * ROWS_ON_A_PAGE + shown.length} of ${found.length}` : "None.";
    byId("pages").hidden = pages === 1;
    Object.assign(byId("page"), { value: page + 1, max: pages });
  }

  #item(each) {
    const attributes = { "data-id": each.id, "aria-pressed": each === this.#chosen, click: () => this.#choose(each) };
    const hasExpired = each.command_id && each.status === "ambiguous" && each.command_id !== this.#openQuestion;
    return html("li", {}, html("button", attributes,
      html("span", { dir: "auto" }, each.text),
      statusOf(each),
      html("code", {}, each.frame || "no frame"),
      each.tried && html("small", {}, "Only tried."),
      each.acts && html("small", {}, "The robot may act on it."),
      (each.reply || each.question) && html("small", { dir: "auto", class: hasExpired ? "expired" : "" }, each.reply || each.question),
      each.source && html("small", {}, each.source),
      each.wrong && html("small", { class: "wrong" }, each.wrong)));
  }
}
