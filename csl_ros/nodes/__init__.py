"""The ROS nodes. Each of grounder, player and teacher has a `main`."""
