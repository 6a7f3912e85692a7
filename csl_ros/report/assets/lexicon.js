// The lexicon as a table and a heat map. Only what fits is drawn, so its size does not matter.

const ROWS_AT_ONCE = 100;
const HEAT_SIDE = 24;

class LexiconView {
  #entries = [];
  #rows = ROWS_AT_ONCE;
  #forget;

  constructor(forget) {
    this.#forget = forget;
    for (const id of ["search", "candidates"]) byId(id).addEventListener("input", () => this.#draw(ROWS_AT_ONCE));
    byId("more").addEventListener("click", () => this.#draw(this.#rows + ROWS_AT_ONCE));
    this.#draw(ROWS_AT_ONCE);
  }

  show(entries) {
    this.#entries = entries.map(([word, concept, strength, accepted]) =>
      ({ word, concept, strength, accepted, key: plain(`${word} | ${concept}`) }));
    this.#draw(this.#rows);
  }

  #draw(rows) {
    this.#rows = rows;
    const sought = plain(byId("search").value);
    const weakToo = byId("candidates").checked || sought;
    // A phrase finds its own words too.
    const matches = (each) => each.key.includes(sought) || ` ${sought} `.includes(` ${each.word} `);
    const found = this.#entries.filter((each) => (each.accepted || weakToo) && matches(each));
    found.sort((one, other) => (other.word === sought) - (one.word === sought));
    refill(byId("lexicon"), [
      row("th", ["word", "concept", "strength", ...(this.#forget ? ["remove"] : [])]), ...found.slice(0, rows).map((each) => this.#row(each))]);
    byId("shown").textContent = `${Math.min(rows, found.length)} of ${found.length} pairs`;
    byId("more").hidden = found.length <= rows;
    byId("heat").replaceChildren(found.length ? this.#heat(found) : note("No word matches."));
  }

  #row({ word, concept, strength, accepted }) {
    const forget = this.#forget && html("button",
      { class: "quiet", "aria-label": `Forget that ${word} means ${concept}`, "data-id": `${word} ${concept}`, click: () => this.#forget(word, concept) },
      "forget");
    const line = row("td", [word, concept, [html("meter", { value: strength, "aria-hidden": true }), strength.toFixed(2), !accepted && " weak"], ...(forget ? [forget] : [])]);
    line.classList.toggle("weak", !accepted);
    return line;
  }

  #heat(found) {
    const words = new Map();
    for (const { word, concept } of found) {
      if (words.size < HEAT_SIDE && !words.has(word)) words.set(word, concept);
    }
    const pairs = this.#entries.filter((each) => words.has(each.word));
    const concepts = [...new Set([...words.values(), ...pairs.map((each) => each.concept)])].slice(0, HEAT_SIDE).sort();
    const rows = [...words.keys()].sort((one, other) => concepts.indexOf(words.get(one)) - concepts.indexOf(words.get(other)));
    const strengths = new Map(pairs.map((each) => [`${each.word}\n${each.concept}`, each.strength]));
    return heatTable("upright", rows, concepts, (at, column) => {
      const strength = strengths.get(`${rows[at]}\n${concepts[column]}`) ?? 0;
      return [strength, `${rows[at]}, ${concepts[column]}: ${strength.toFixed(2)}`];
    });
  }
}
