# Hindi: the verb comes last, a postposition follows its noun, and a landmark precedes its head.
# A thing is in the oblique case, as it is before a postposition, unless its slot says `direct`.
nouns:
  cube: [{घन: m}, {ब्लॉक: m}, {ईंट: f}]
  prism: [{प्रिज़्म: m}, {पिरामिड: m}]
  corner: [{कोने: m}]

phrases:
  red: [लाल]
  green: [{m direct: हरा, m: हरे, f: हरी}]
  blue: [{m direct: नीला, m: नीले, f: नीली}]
  yellow: [{m direct: पीला, m: पीले, f: पीली}]
  white: [सफ़ेद]
  gray: [स्लेटी, धूसर]
  magenta: [गुलाबी, मैजेंटा]
  cyan: [आसमानी, {m direct: हल्का नीला, m: हल्के नीले, f: हल्की नीली}]
  front: [आगे, सामने]
  back: [पीछे]
  left: [बाएँ]
  right: [दाएँ]

  resting: [{m direct: रखा, m: रखे, f: रखी}, {m direct: पड़ा, m: पड़े, f: पड़ी}, मौजूद]

  one: [{m: वाले, f: वाली}]
  plain: ["{noun}"]
  colored: ["{color} {noun}"]
  indefinite: ["एक {color} {noun}"]
  named_corner: ["{depth} के {side} {noun}"]
  placed: ["{place} {resting} {thing}"]
  clearly_placed: ["{place} {resting} {thing}"]

  above: ["{landmark} पर", "{landmark} के ऊपर"]
  within: ["{landmark} में"]
  to_above: ["{landmark} पर", "{landmark} के ऊपर"]
  to_within: ["{landmark} में"]

  exists: ["यहाँ {thing:direct} है", "वहाँ {thing:direct} है", "यह {thing:direct} है"]
  has_color: ["{thing:direct} {color} है"]
  is_placed: ["{thing:direct} {place} है"]
  both: ["{first} और {second}"]

  object: ["{thing} को", "{thing:direct}"]
  put: [रखो, रख दो]
  take: ["{object} उठाओ", "{object} पकड़ो", "{object} उठा लो"]
  move: ["{thing} को {goal} {put}", "{object} {goal} {put}", "{goal} {object} {put}"]
  take_and_drop:
    - "{take} और उसे {goal} {put}"
    - "{take} और उसे {goal} छोड़ दो"
    - "{thing} को उठाकर {goal} {put}"
