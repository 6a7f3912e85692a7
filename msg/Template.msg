# The fixed-size view of a frame (Oota et al., Fig. 6), with EEE wherever nothing was said.

# Such as "take(cube_1, EEE, EEE)".
string[2] actions
# Such as "is(cube_1, within, corner_2)".
string[2] relations
# Such as "red(cube_1)": five slots for entity 1, then five for entity 2, and so on.
string[25] attributes

# True if the frame holds more than fits here.
bool cut
