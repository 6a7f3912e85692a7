# What perception sees, in any one unit of length. A field left at its default means unknown.

# When it was seen (zero: when it arrives), and the frame that positions are in.
std_msgs/Header header

# In no meaningful order.
SceneObject[] objects

# From a perception stack that computes its own.
Relation[] relations

Workspace workspace

# Where the robot stands. Unknown: the middle of the back edge.
geometry_msgs/Point robot
# Only needed for a robot at exactly (0, 0, 0).
bool has_robot

# The length of one step. Unknown: the median object width.
float64 tile

# Where the robot faces: radians about z, 0 along x. Left, right, front and behind follow it.
float64 heading
# Only needed for a heading of exactly 0.
bool has_heading

View view

# The place that the speaker points at.
geometry_msgs/Point spot
# Only needed for a spot at exactly (0, 0, 0).
bool has_spot
