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
  covered: "il y a quelque chose sur « {words} ». Peux-tu l'enlever ?"
  hand_full: "j'ai la main pleine. Où dois-je d'abord poser ceci ?"
  not_held: "je ne tiens pas « {words} »."
  not_movable: "je ne déplace qu'un objet à la fois."
  no_destination: "où doit aller « {words} » ? Peux-tu tout répéter ?"
  no_room: "il n'y a pas de place. Peux-tu choisir un autre endroit ?"
  too_large: "c'est trop grand pour cela."
  held_by_another: "quelqu'un tient cet objet. Peut-il d'abord le poser ?"
  no_verb: "que dois-je en faire ?"
  no_quantity: "de combien ? Peux-tu tout répéter ?"
  several_steps: "peux-tu donner une étape à la fois ?"
  out_of_time: "cela me prend trop de temps. Peux-tu le dire plus simplement ?"
  misheard: "j'ai mal entendu. Peux-tu répéter ?"
