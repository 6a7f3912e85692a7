# What the camera takes in, which tells a thing that is gone from one that is out of view.

# Of its optical frame: z ahead, x to the right and y down.
geometry_msgs/Pose pose

# The full angles of its field, in radians. Both zero: the view is unknown.
float64 width
float64 height
