# Chinese. Copy this file to make your own: docs/dialogue.md explains each key.
stop: [停, 住手, 取消, 别动, 別動]
negation: [不, 别, 別, 勿, 没, 沒]
fillers: [嗯, 呃, 请你, 請你, 请, 請, 麻烦你, 麻煩你, 谢谢, 謝謝]
questions:
  ambiguous: "哪个{words}？"
  no_referent: "我找不到{words}。可以换个说法吗？"
  unknown_words: "“{words}”是什么意思？"
  not_understood: "可以换个说法吗？"
