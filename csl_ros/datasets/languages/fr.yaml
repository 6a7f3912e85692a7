# French: adjectives follow their noun and agree with it, and articles elide or contract.
nouns:
  cube: [{cube: m}, {bloc: m}, {brique: f}]
  prism: [{prisme: m}, {pyramide: f}]
  corner: [{coin: m}, {angle: m vowel}]

phrases:
  red: [rouge]
  green: [{m: vert, f: verte}]
  blue: [{m: bleu, f: bleue}]
  yellow: [jaune]
  white: [{m: blanc, f: blanche}]
  gray: [{m: gris, f: grise}]
  magenta: [magenta, rose]
  cyan: [cyan, bleu clair]
  front: [avant]
  back: [arrière]
  left: [gauche]
  right: [droit]

  the: [{vowel: "l'", m of: "du ", f of: "de la ", m: "le ", f: "la "}]
  a: [{m: un, f: une}]
  it: [{m: le, f: la}]
  resting: [{m: posé, f: posée}, {m: situé, f: située}]

  # The noun is simply left out: "sur le jaune".
  one: [""]
  plain: ["{the}{noun}"]
  colored: ["{the}{noun} {color}"]
  indefinite: ["{a} {noun} {color}"]
  named_corner: ["{the}{noun} {depth} {side}"]
  placed: ["{thing} {place}", "{thing} qui est {place}"]
  clearly_placed: ["{thing} qui est {place}", "{thing} {resting} {place}"]

  above: ["sur {landmark}", "au-dessus {landmark:of}"]
  within: ["dans {landmark}"]
  to_above: ["sur {landmark}", "au-dessus {landmark:of}", "par-dessus {landmark}"]
  to_within: ["dans {landmark}"]

  exists: ["il y a {thing}", "voici {thing}", "c'est {thing}"]
  has_color: ["{thing} est {color}"]
  is_placed: ["{thing} est {place}", "{thing} se trouve {place}"]
  both: ["{first} et {second}"]

  take: ["prends {thing}", "ramasse {thing}", "attrape {thing}"]
  move: ["mets {thing} {goal}", "pose {thing} {goal}", "place {thing} {goal}"]
  take_and_drop:
    - "{take} et mets-{it} {goal}"
    - "{take} et pose-{it} {goal}"
    - "{take} puis dépose-{it} {goal}"
