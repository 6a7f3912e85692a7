# In a Scene, subject and landmark are object ids. In a Frame they are entity names,
# and a bare direction has an empty landmark.
string subject
string label
string landmark
