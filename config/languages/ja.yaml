# Japanese. Copy this file to make your own: docs/dialogue.md explains each key.
stop: [止まれ, 止まって, とまれ, とまって, 止めて, やめて, やめろ, ストップ, 中止, キャンセル]
negation: [ない, ません, すな, るな, くな, だめ, ダメ]
fillers: [えーと, えっと, ええと, あのー, うーん, お願いします, ありがとう]
questions:
  ambiguous: "どの{words}ですか？"
  no_referent: "「{words}」が見つかりません。別の言い方でお願いできますか？"
  unknown_words: "「{words}」とはどういう意味ですか？"
  not_understood: "別の言い方でお願いできますか？"
