string word
# Such as "type:cube". The plain name `concept` is a keyword of C++20.
string concept_name
# Comparable across entries.
float64 strength
bool accepted
