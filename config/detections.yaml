# The defaults of the detections node, to copy and edit. docs/adapters.md explains them.
/**:
  ros__parameters:
    type: vision_msgs/msg/Detection2DArray
    min_score: 0.5
    labels: [""]
    ignored_labels: [""]
    position_from: box

    # The table, in metres: its height, then min x, min y, max x, max y.
    base_frame: base_link
    table_height: 0.0
    workspace: [0.0, 0.0, 0.0, 0.0]

    # The fixed camera, in base_frame. Without it, pixel boxes give no positions.
    camera_position: [0.0, 0.0, 0.0]
    camera_rpy: [0.0, 0.0, 0.0]

    # Only for 3D detections that are relative to a fixed camera. Other frames are passed on.
    camera_frame: ""
    camera_axes: optical
