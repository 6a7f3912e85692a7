# The English wording of generated lessons. docs/formats.md describes this file.
nouns:
  cube: [cube, block, brick]
  prism: [prism, pyramid]
  cylinder: [cylinder]
  sphere: [ball, sphere]
  cone: [cone]
  corner: [corner]

phrases:
  # Attributes, by perception's label.
  red: [red]
  green: [green]
  blue: [blue]
  yellow: [yellow]
  white: [white]
  gray: [gray, grey]
  magenta: [magenta, pink]
  cyan: [cyan, light blue]
  front: [front, far]
  back: [back, near]
  left: [left]
  right: [right]

  # Things. {noun} is the thing's name, or `one` where it repeats the last thing's type.
  one: [one]
  plain: ["the {noun}"]
  colored: ["the {color} {noun}"]
  indefinite: ["a {color} {noun}"]
  named_corner: ["the {depth} {side} {noun}"]
  placed: ["{thing} {place}", "{thing} that is {place}"]
  # For where a bare {place} could be heard as the destination.
  clearly_placed: ["{thing} that is {place}", "{thing} sitting {place}"]

  # Where a thing is, and where it goes.
  above: ["on {landmark}", "on top of {landmark}"]
  within: ["in {landmark}"]
  to_above: ["on {landmark}", "on top of {landmark}", "onto {landmark}"]
  to_within: ["in {landmark}", "into {landmark}"]

  # Descriptions.
  exists: ["there is {thing}", "here is {thing}", "this is {thing}"]
  has_color: ["{thing} is {color}"]
  is_placed: ["{thing} is {place}"]
  both: ["{first} and {second}"]

  # Commands.
  take: ["take {thing}", "pick up {thing}", "grab {thing}"]
  move: ["move {thing} {goal}", "put {thing} {goal}", "place {thing} {goal}"]
  take_and_drop:
    - "{take} and put it {goal}"
    - "{take} and place it {goal}"
    - "{take} and drop it {goal}"
