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
