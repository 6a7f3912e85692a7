"""A tabletop lesson in Gazebo."""
