# The id of the object to handle. Empty: there is no goal.
string object

# Where its centre comes to rest. has_position is false if it ends up held.
geometry_msgs/Point position
bool has_position
