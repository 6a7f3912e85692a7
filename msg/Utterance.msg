# When it was spoken. Zero: when it arrives.
builtin_interfaces/Time stamp

string text
string speaker

# The recogniser's confidence, up to 1. Zero: unknown.
float64 confidence

# Utterances that follow each other with the same value are one exchange. Empty: in the live
# stream, those that come close together are.
string dialogue
