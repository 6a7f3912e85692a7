// Keeps the views in step with the node, and sends it what the user types and does.

const POLL_MILLISECONDS = 500;
const MOST_UTTERANCES = 100;

const list = new SentenceList((sentence) => choose(sentence, { pinned: true }));
const lexicon = new LexiconView(forget);
const stage = new Stage(select, (thing, { box, point }) => handle({ object: thing.id, other: box?.id ?? "", point }));
const showStage = stage.show.bind(stage);
const showList = list.show.bind(list);
let [state, heard, selected, editions, refreshing] = [{}, [], "", {}, Promise.resolve()];
// `view` explains the `chosen` sentence. It is open until it has been shown or put aside.
let [chosen, view, isPinned, isOpen] = [null, null, false, false];

// Whether two pictures differ by no more than a camera's jitter.
function isSameScene(one, other) {
  const things = new Map(other?.things.map((each) => [each.id, each]));
  return one?.things.length === things.size && one.things.every(({ id, at = [], held, attributes }) => {
    const now = things.get(id);
    return now && held === now.held && JSON.stringify(attributes) === JSON.stringify(now.attributes) &&
      at.every((each, axis) => Math.abs(each - now.at?.[axis]) < one.tile / 3);
  });
}

const isOwnScene = () => Boolean(isOpen && view?.picture && (isPinned || view.is_being_shown || !state.picture));
const applies = () => isOwnScene() || (isOpen && isSameScene(view?.picture, state.picture));
const isAsking = () => Boolean(state.open_question) && heard.some((each) => each.command_id === state.open_question);

function drawAll() {
  const [picture, sentence] = [isOwnScene() ? view.picture : state.picture, applies() ? view : null];
  const marks = sentence && !view.is_being_shown ? { referents: view.referents, ghosts: view.ghosts } : null;
  const thing = picture?.things.find(({ id }) => id === selected);
  if (picture && !thing) selected = "";
  const outline = picture && { things: picture.things.map(({ at, size, yaw, ...rest }) => rest) };
  draw(showStage, picture, marks, selected);
  draw(showThings, outline, marks, selected, select);
  const others = outline?.things.map(({ id }) => id).filter((id) => id !== selected);
  draw(showHandling, thing && { id: thing.id, attributes: thing.attributes }, others, state.values ?? {}, handle);
  draw(showStatus, statusLines(state));
  draw(showList, heard, chosen, state.open_question);
  draw(showAnswer, sentence && chosen, sentence?.plan);
  showQuestion();
  byId("scene-note").textContent = !picture ? "" : !isOwnScene() ? "live" : view.is_being_shown ? "your demonstration so far" : "as it was for this sentence";
  const next = html("span", {}, nextStep(state, sentence, selected, isAsking()));
  if (byId("next").textContent !== next.textContent) byId("next").replaceChildren(next);
  const visible = {
    showing: sentence,
    "do-it": sentence && chosen.tried && view.status === "ok" && view.steps.length && state.mode !== "teach" && isSameScene(view.picture, state.picture),
    "name-it": sentence && thing && !view.is_being_shown,
    done: sentence?.is_being_shown,
    tidy: state.sandbox,
  };
  for (const [id, isVisible] of Object.entries(visible)) byId(id).hidden = !isVisible;
  byId("aloud").textContent = state.sandbox ? "Say" : "Say to the robot";
}

function showAnswer(sentence, plan) {
  byId("answer").replaceChildren(...(sentence ? [
    html("p", {}, html("b", { dir: "auto" }, sentence.text), " ", statusOf(view)),
    html("ol", { id: "steps" }, plan.map((each) => html("li", {}, each)))] : []));
}

function showQuestion() {
  const latest = heard[0];
  const hasExpired = latest?.command_id && latest.status === "ambiguous" && !isAsking();
  const words = (isAsking() ? heard.find((each) => each.command_id === state.open_question && each.question) : latest) ?? {};
  const isCurrent = isAsking() || hasExpired || (words === chosen && isOpen);
  byId("question").textContent = isCurrent ? words.reply || words.question || "" : "";
  byId("question").className = hasExpired ? "expired" : "";
  byId("expiry").hidden = !hasExpired;
  byId("try").textContent = isAsking() ? "Answer" : "Try";
}

function select(id) {
  selected = id === selected ? "" : id;
  drawAll();
}

async function choose(sentence, { pinned = false, open = true } = {}) {
  const [form, isNew] = [byId("correct"), sentence !== chosen];
  if (isNew) {
    [form.frame.value, view] = [sentence.frame, null];
    tell("correct", "");
  }
  [chosen, isPinned, isOpen, form.hidden] = [sentence, pinned, open, false];
  const found = await api(`utterances/${sentence.id}`).catch((error) => ({ fault: error.message }));
  if (sentence !== chosen) return;
  view = found.fault ? null : found;
  drawn.delete(showAnswer);
  drawAll();
  if (!view) return byId("explanation").replaceChildren(note(found.fault));
  showExplanation(view, sentence);
  // The answer to a question was published with its command's frame, which its words do not say.
  if (isNew && form.frame !== document.activeElement && form.frame.value === sentence.frame) form.frame.value = view.frame;
}

// One at a time, so that no sentence is taken twice.
function refresh() {
  refreshing = refreshing.then(fetchNews).catch((error) => (byId("fault").textContent = error.message));
  return refreshing;
}

async function fetchNews() {
  state = await api(`state?after=${heard[0]?.id ?? 0}`);
  byId("fault").textContent = state.fault ?? "";
  heard = [...state.utterances.reverse(), ...heard].slice(0, MOST_UTTERANCES);
  const isBusy = (isOpen && (isPinned || view?.is_being_shown)) || byId("correct").contains(document.activeElement);
  if (state.utterances.length && !isBusy) await choose(heard[0]);
  drawAll();
  if (state.fault) return;
  showTotals(state);
  draw(showCurve, state.curve);
  if (state.pairs_learned !== editions.pairs || state.lexicon_edition !== editions.lexicon) {
    draw(showLessons, await api("lessons"), undo);
    editions.pairs = state.pairs_learned;
  }
  if (state.lexicon_edition !== editions.lexicon) {
    const entries = await api("lexicon");
    editions.lexicon = state.lexicon_edition;
    lexicon.show(entries);
    const concepts = new Set(entries.slice(0, 500).map(([, concept]) => concept));
    byId("concepts").replaceChildren(...[...concepts].sort().map((value) => html("option", { value })));
  }
}

// After the model has changed, the chosen sentence is read again.
async function changing(change, open = isOpen) {
  const reply = await change;
  editions.pairs = null;
  if (chosen) await choose(chosen, { pinned: isPinned && open, open });
  await refresh();
  return reply;
}

function handle(act) {
  return attempt("teaching", async () => {
    const done = { object: selected, ...act };
    if (applies()) return demonstrate({ ...done, more: byId("several").checked });
    await api("arrange", done);
    await refresh();
  });
}

async function demonstrate(act) {
  const reply = await changing(api(`utterances/${chosen.id}/show`, act), Boolean(act.more));
  if (!act.more) [byId("several").checked, selected] = [false, ""];
  drawAll();
  if (reply.learned === false) throw new Error(reply.message);
  return reply.message;
}

function undo(number, heard) {
  tell("taken-back", "Learning the later lessons again…");
  attempt("taken-back", async () => {
    await changing(api(`lessons/${number}/undo`, { heard }));
    return ["Undone: ", isolated(heard)];
  });
}

function forget(word, concept, place = "define") {
  if (!confirm(`Forget that "${word}" means ${concept}?`)) return;
  attempt(place, async () => {
    await changing(api("forget", { word, concept }));
    return ["Forgot that ", isolated(`"${word}"`), ` means ${concept}.`];
  });
}

const onClick = (id, action) => byId(id).addEventListener("click", () => attempt("teaching", action));

onSubmit("say", async (form, button) => {
  const isAloud = button?.id === "aloud" || isAsking();
  tell("teaching", "");
  await send(form, isAloud ? "utterances" : "tries", { pointed: selected });
  isOpen = false;
  if (isAloud) selected = "";
  await refresh();
});
onClick("do-it", async () => {
  await api("utterances", { text: chosen.text, pointed: view.picture.things.find((each) => each.pointed)?.id ?? "" });
  [isOpen, selected] = [false, ""];
});
onClick("name-it", async () => {
  const { message } = await changing(taught(`utterances/${chosen.id}/name`, { object: selected }), false);
  select("");
  byId("say").text.focus();
  return message;
});
onClick("done", () => demonstrate({}));
onClick("aside", async () => {
  if (view.is_being_shown) await api(`utterances/${chosen.id}/show`, { cancel: true });
  await choose(chosen, { open: false });
});
onClick("tidy", () => api("arrange", {}).then(refresh).then(() => ""));
byId("take").addEventListener("click", () => handle({}));
for (const form of [byId("put"), byId("set")]) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(form)));
  });
}
onSubmit("correct", async (form) => {
  const { message, learned, doubted } = await changing(api(`utterances/${chosen.id}`, { frame: form.frame.value }));
  if (!learned) throw new Error(message);
  return [message, ...doubted.map(([word, concept]) =>
    html("button", { type: "button", class: "quiet", click: () => forget(word, concept, "correct") }, "Forget that ", isolated(word), ` means ${concept}`))];
});
onSubmit("define", async (form) => {
  const [word, concept] = [form.word.value, form.concept.value];
  byId("search").value = word;
  byId("search").dispatchEvent(new Event("input"));
  await changing(send(form, "define"));
  return [isolated(`"${word}"`), ` now means ${concept}. Try it in a sentence.`];
});
byId("explanation").append(note("Try a sentence, or wait for the robot to hear one."));

for (;;) {
  if (!document.hidden) await refresh();
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
