# Chinese. Copy this file to make your own: docs/dialogue.md explains each key.
stop: [停, 住手, 取消, 别动, 別動]
negation: [不, 别, 別, 勿, 没, 沒]
fillers: [嗯, 呃, 请你, 請你, 请, 請, 麻烦你, 麻煩你, 谢谢, 謝謝]
questions:
  ambiguous: "哪个{words}？"
  no_referent: "我找不到{words}。可以换个说法吗？"
  unknown_words: "“{words}”是什么意思？"
  not_understood: "可以换个说法吗？"
  covered: "{words}上面有东西，可以先拿开吗？"
  hand_full: "我手里有东西，先把它放到哪里？"
  not_held: "我没有拿着{words}。"
  not_movable: "我一次只能移动一个物体。"
  no_destination: "{words}要放到哪里？请完整地再说一遍。"
  no_room: "那里放不下，可以换个地方吗？"
  too_large: "{words}太大了。"
  held_by_another: "{words}在别人手里，可以先放下吗？"
  no_verb: "要我怎么处理它？"
  no_quantity: "移动多远？请完整地再说一遍。"
  several_steps: "可以一次只说一步吗？"
  out_of_time: "我想得太久了，可以说得简单一点吗？"
  misheard: "我没听清，可以再说一遍吗？"
