# An attribute that was said of an entity: label(entity), such as red(cube_1).
string label
string entity
