"""Values to and from ROS messages, without importing ROS."""
