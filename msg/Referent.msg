# The objects of the scene that an entity may stand for.
string entity
string[] object_ids
