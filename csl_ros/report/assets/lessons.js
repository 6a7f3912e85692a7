// The latest lessons, newest first, each with what it changed.

const MOST_LESSONS = 60;

function showLessons(lessons, undo) {
  const item = ({ number, heard, seen, learned, new_words: words, why_not: why, undoable }) => html("li", {},
    html("span", { dir: "auto" }, heard),
    undoable && html("button", { "data-id": number, "aria-label": `Undo lesson ${number}: ${heard}`, click: () => undo(number, heard) }, "Undo"),
    html("small", {}, `${number}. Seen: ${seen}`),
    learned && html("small", {}, "Its words now lean to ", html("code", {}, learned)),
    words.length && html("small", { class: "new" }, "New: ", words.flatMap((each, at) => [at && "; ", html("bdi", { dir: "ltr" }, each)])),
    why && html("small", { class: "wrong" }, `Nothing was learned: ${why}.`));
  const reach = lessons.filter((each) => each.undoable).length;
  refill(byId("lessons"), lessons.slice(-Math.max(reach, Math.min(MOST_LESSONS, reach + 3))).reverse().map(item));
  byId("reach").textContent = !lessons.length ? "none so far" : reach ? `the last ${reach} can be undone` : "none of these can be undone";
}
