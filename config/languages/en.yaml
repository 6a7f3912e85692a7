# English. Copy this file to make your own: docs/dialogue.md explains each key.
stop: [stop, halt, cancel, abort, freeze, never mind, nevermind]
negation:
  - not
  - never
  - cannot
  - don't
  - dont
  - doesn't
  - didn't
  - isn't
  - aren't
  - can't
  - won't
  - mustn't
  - shouldn't
  - wouldn't
  - couldn't
fillers:
  - um
  - umm
  - uh
  - uhm
  - er
  - erm
  - hmm
  - please
  - kindly
  - could you
  - would you
  - can you please
  - will you please
  - thank you
  - thanks
questions:
  ambiguous: "which {words}?"
  no_referent: "I cannot find the {words}. Could you say it another way?"
  unknown_words: "what do you mean by “{words}”?"
  not_understood: "could you say that another way?"
  covered: "something is on the {words}. Could you take it off first?"
  hand_full: "my hand is full. Where should this go first?"
  not_held: "I am not holding the {words}."
  not_movable: "I can move only what is loose, and not a whole pile."
  no_destination: "where should the {words} go? Could you say all of it again?"
  no_room: "there is no room there. Could you name another place?"
  too_large: "the {words} is too large for that."
  held_by_another: "someone is holding the {words}. Could they put it down first?"
  not_possible: "I do not know how to do that with the {words}."
  no_context: "what should I do again?"
  no_verb: "what should I do with it?"
  no_quantity: "how far? Could you say all of it again?"
  stray_mention: "I heard more things than I know what to do with. Could you say it again?"
  several_steps: "could you give me one step at a time?"
  misheard: "I did not hear that well. Could you say it again?"
