# Something mentioned. Predicates refer to it by name, such as "cube_1".
string name
string type
# From 1, in order of mention.
uint32 number
