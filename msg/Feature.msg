# Something that perception measures and does not name.

# "rgb" is a colour: red, green and blue, each from 0 to 1. Any other name is yours to choose.
string name
float64[] values
