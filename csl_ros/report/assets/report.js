// Fills the views from the data in this file.

const data = JSON.parse(byId("data").textContent);
const list = new UtteranceList(choose);

function choose(utterance) {
  list.show(data.utterances, utterance);
  showScene(utterance?.scene, utterance, utterance?.source);
  if (utterance) showExplanation(utterance, utterance);
  else byId("explanation").append(note("Give csl report a bag, episodes or --say to see utterances explained."));
}

showTotals(data);
showCurve(data.curve);
new LexiconView().show(data.lexicon);
choose(data.utterances.at(-1));
