# French. Copy this file to make your own: docs/dialogue.md explains each key.
stop: [stop, halte, arrête, arrete, arrêtez, arretez, annule, annulez, laisse tomber]
negation: [ne, n', pas, jamais]
fillers:
  - euh
  - heu
  - hum
  - s'il te plaît
  - s'il te plait
  - s'il vous plaît
  - s'il vous plait
  - merci
  - peux-tu
  - pourrais-tu
  - pouvez-vous
  - pourriez-vous
questions:
  ambiguous: "« {words} » : lequel ?"
  no_referent: "je ne trouve pas « {words} ». Peux-tu le dire autrement ?"
  unknown_words: "que veut dire « {words} » ?"
  not_understood: "peux-tu le dire autrement ?"
