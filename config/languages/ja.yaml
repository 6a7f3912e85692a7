# Japanese. Copy this file to make your own: docs/dialogue.md explains each key.
stop: [止まれ, 止まって, とまれ, とまって, 止めて, やめて, やめろ, ストップ, 中止, キャンセル]
negation: [ない, ません, すな, るな, くな, だめ, ダメ]
fillers: [えーと, えっと, ええと, あのー, うーん, お願いします, ありがとう]
questions:
  ambiguous: "どの{words}ですか？"
  no_referent: "「{words}」が見つかりません。別の言い方でお願いできますか？"
  unknown_words: "「{words}」とはどういう意味ですか？"
  not_understood: "別の言い方でお願いできますか？"
  covered: "{words}の上に物があります。先にどけてもらえますか？"
  hand_full: "手がふさがっています。先にこれをどこに置きますか？"
  not_held: "{words}は持っていません。"
  not_movable: "一度に動かせるのは一つだけです。"
  no_destination: "{words}をどこに置きますか？最初からもう一度お願いします。"
  no_room: "そこには置けません。別の場所を教えてください。"
  too_large: "{words}は大きすぎます。"
  held_by_another: "{words}は誰かが持っています。先に置いてもらえますか？"
  no_verb: "それをどうすればいいですか？"
  no_quantity: "どのくらいですか？最初からもう一度お願いします。"
  several_steps: "一つずつ指示してもらえますか？"
  out_of_time: "考えるのに時間がかかりすぎました。もっと簡単に言ってもらえますか？"
  misheard: "よく聞こえませんでした。もう一度お願いします。"
