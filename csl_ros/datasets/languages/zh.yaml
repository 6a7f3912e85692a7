# Mandarin: no spaces. Words share characters, as 方块, 立方体 and 前方 do, or 红色 and 粉红色.
nouns:
  cube: [方块, 立方体, 积木]
  prism: [棱柱, 棱锥, 金字塔]
  corner: [角落]

phrases:
  red: [红色]
  green: [绿色]
  blue: [蓝色]
  yellow: [黄色]
  white: [白色]
  gray: [灰色]
  magenta: [洋红色, 粉红色]
  cyan: [青色, 浅蓝色]
  front: [前方]
  back: [后方]
  left: [左]
  right: [右]

  one: [那个]
  plain: ["{noun}"]
  colored: ["{color}{noun}", "{color}的{noun}"]
  indefinite: ["一个{color}{noun}", "一个{color}的{noun}"]
  named_corner: ["{side}{depth}的{noun}"]
  placed: ["{place}的{thing}", "位于{place}的{thing}"]
  clearly_placed: ["{place}的{thing}", "位于{place}的{thing}"]

  above: ["{landmark}上", "{landmark}上面"]
  within: ["{landmark}里"]
  to_above: ["{landmark}上", "{landmark}上面"]
  to_within: ["{landmark}里"]

  exists: ["这里有{thing}", "那里有{thing}", "这是{thing}"]
  has_color: ["{thing}是{color}的"]
  is_placed: ["{thing}在{place}"]
  both: ["{first}，{second}", "{first}，而且{second}"]

  take: ["拿起{thing}", "抓起{thing}", "把{thing}拿起来"]
  move: ["把{thing}放到{goal}", "把{thing}移到{goal}", "将{thing}放在{goal}"]
  take_and_drop:
    - "{take}，然后把它放到{goal}"
    - "{take}，再把它放在{goal}"
    - "{take}并放到{goal}"
