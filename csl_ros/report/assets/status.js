// What the robot is doing, what reaches it, and what to do next.

const SILENT_SECONDS = 60;
const MODES = {
  teach: "it learns from what it hears, and never acts",
  act: "it acts, and learns only what it is shown here",
  both: "it acts on what it understands, and learns from the rest",
};

function statusLines({ fault, mode, learning, active, sandbox, picture, speech_age: age }) {
  if (fault) return [];
  const doing = !active ? "the grounder is not active" : learning ? MODES[mode] : "learning is switched off";
  const speech = age === null ? "No speech has arrived" : age < SILENT_SECONDS ? "Speech is arriving" : `No speech for ${Math.floor(age / 60)} min`;
  return [
    [`Mode ${mode}: ${doing}`, active && learning],
    sandbox ? ["Sandbox: no robot", true] : [picture ? "Scenes are arriving" : "No scene is arriving", Boolean(picture)],
    ...(sandbox ? [] : [[speech, age !== null && age < SILENT_SECONDS]]),
  ];
}

function showStatus(lines) {
  byId("status").replaceChildren(...lines.map(([text, isWell]) => html("li", { class: isWell ? "well" : "" }, text)));
}

// `sentence` is the one that a drag would demonstrate.
function nextStep({ fault, active, picture, suggestion }, sentence, selected, isAsking) {
  if (fault || !active) return ["Start a grounder in this namespace, and activate it."];
  if (isAsking) return ["Answer the question, or click the thing and say that you mean it."];
  if (sentence?.status === "ok") return ["If that is not what you meant, drag a thing or change its state to show it."];
  if (sentence && selected) return ["If the sentence names ", isolated(selected), ", teach it as a name. If it is a command, do it to the thing."];
  if (sentence) return ["Show what you meant: drag a thing or change its state. To teach a name, click the thing."];
  if (!picture) return ["Publish scenes on csl/scene. Without one, no command can be ok."];
  if (selected) return ["You are pointing at ", isolated(selected), ". Type what it is called, or a command about it."];
  return suggestion ? ["The robot asks: ", isolated(suggestion), " Click the thing, and type a sentence."] : ["Type a command, or click a thing and name it."];
}
