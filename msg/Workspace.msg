# Two opposite corners of the table; z is ignored. All zeros means unknown.
geometry_msgs/Point min
geometry_msgs/Point max

# Radians by which that rectangle is turned about its centre.
float64 yaw
