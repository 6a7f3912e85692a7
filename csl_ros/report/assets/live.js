// Keeps the views in step with the node, and sends it what the user types.

const POLL_MILLISECONDS = 500;
const MOST_UTTERANCES = 100;

const list = new UtteranceList((utterance) => choose(utterance, utterance !== heard.at(-1)));
const lexicon = new LexiconView(forget);
const drawn = new Map();
let [heard, chosen, isPinned, liveScene, heardScene, edition] = [[], null, false, null, null, null];

async function api(path, body) {
  const posting = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, body && posting).catch(() => {
    throw new Error("The page's node does not answer.");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

// Drawing again would close tooltips and lose a selection, so only what has changed is drawn.
function draw(show, ...values) {
  const key = JSON.stringify(values);
  if (drawn.get(show) !== key) show(...values);
  drawn.set(show, key);
}

function drawScene() {
  const isLive = liveScene && !isPinned;
  draw(showScene, isLive ? liveScene : heardScene, chosen, isLive ? "live" : "as it was for this utterance");
}

async function choose(utterance, pinned) {
  const form = byId("correct");
  const isNew = utterance !== chosen;
  if (isNew) {
    form.frame.value = utterance.frame;
    tell(form, "");
  }
  [chosen, isPinned, form.hidden] = [utterance, pinned, false];
  list.show(heard, chosen);
  const view = await api(`utterances/${utterance.id}`).catch((error) => ({ fault: error.message }));
  if (utterance !== chosen) return;
  heardScene = view.scene;
  drawScene();
  if (view.fault) return byId("explanation").replaceChildren(note(view.fault));
  showExplanation(view, utterance);
  // The answer to a question was published with its command's frame, which its words do not say.
  if (isNew && form.frame !== document.activeElement && form.frame.value === utterance.frame) form.frame.value = view.frame;
}

async function refresh() {
  const state = await api(`state?after=${heard.at(-1)?.id ?? 0}`);
  byId("fault").textContent = state.fault ?? "";
  liveScene = state.scene;
  if (!state.fault) {
    showTotals(state);
    draw(showCurve, state.curve);
  }
  if (state.utterances.length) await hear(state.utterances);
  drawScene();
  if (state.lexicon_edition !== edition) {
    const entries = await api("lexicon");
    edition = state.lexicon_edition;
    lexicon.show(entries);
    const concepts = new Set(entries.slice(0, 500).map(([, concept]) => concept));
    byId("concepts").replaceChildren(...[...concepts].sort().map((value) => html("option", { value })));
  }
}

async function hear(utterances) {
  heard = [...heard, ...utterances].slice(-MOST_UTTERANCES);
  const latest = heard.at(-1);
  byId("question").textContent = latest.question;
  byId("say").querySelector("button").textContent = latest.status === "ambiguous" ? "Answer" : "Say";
  if (isPinned) list.show(heard, chosen);
  else await choose(latest, false);
}

function tell(form, message, failed = false) {
  const output = form.querySelector("output");
  output.textContent = message;
  output.classList.toggle("failed", failed);
}

function attempt(form, action) {
  return action().then((done) => tell(form, done), (error) => tell(form, error.message, true));
}

function onSubmit(id, action) {
  const form = byId(id);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.querySelector("button").disabled = true;
    await attempt(form, () => action(form));
    form.querySelector("button").disabled = false;
  });
}

// Empties the form at once, since by the reply the user may be typing again. What is refused is put back.
async function send(form, path) {
  const inputs = [...form.querySelectorAll("input")];
  const sent = Object.fromEntries(new FormData(form));
  form.reset();
  try {
    await api(path, sent);
  } catch (error) {
    if (inputs.every((input) => !input.value)) for (const input of inputs) input.value = sent[input.name];
    throw error;
  }
}

function forget(word, concept) {
  if (!confirm(`Forget that "${word}" means ${concept}?`)) return;
  attempt(byId("define"), async () => {
    await api("forget", { word, concept });
    return `Forgot that "${word}" means ${concept}.`;
  });
}

onSubmit("say", async (form) => {
  isPinned = false;
  await send(form, "utterances");
  return "";
});
onSubmit("correct", async (form) => {
  await api(`utterances/${chosen.id}`, { frame: form.frame.value });
  await choose(chosen, isPinned);
  return "Learned.";
});
onSubmit("define", async (form) => {
  const [word, concept] = [form.word.value, form.concept.value];
  byId("search").value = word;
  byId("search").dispatchEvent(new Event("input"));
  await send(form, "define");
  return `"${word}" now means ${concept}. Try it in a sentence.`;
});
// A new utterance must not take the place of the one that is being corrected.
byId("correct").frame.addEventListener("focus", () => (isPinned = true));
byId("explanation").append(note("Say something, or wait for the robot to hear something."));
list.show(heard, chosen);

for (;;) {
  if (!document.hidden) await refresh().catch((error) => (byId("fault").textContent = error.message));
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
