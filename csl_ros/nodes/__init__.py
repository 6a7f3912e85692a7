"""The ROS nodes. Each has a folder, which exports its `main`."""
