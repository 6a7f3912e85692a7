# One label that perception gives an object, such as color: red.
# The name "type" names the object in frames. Any other name is allowed.
string name
string value
