# label(theme, relation, target). Theme and target are entity names.
# Relation and target may be empty.
string label
string theme
string relation
string target
