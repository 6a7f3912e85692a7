# The perception node's settings, to copy and edit. docs/parameters.md explains each one.
/**:
  ros__parameters:
    # The simulation's camera and table: measure your own. Metres and radians, in base_frame.
    base_frame: base_link
    camera_position: [-0.5, 0.0, 1.45]
    camera_rpy: [0.0, 0.95, 0.0]
    use_tf: false
    table_height: 0.0
    workspace: [0.2, -0.35, 0.8, 0.35]

    image_transport: auto
    image_geometry: auto
    reliable: false
    use_depth: true
    depth_tolerance: 0.02
    memory: 5.0

    # A label and an RGB sample. A pixel takes the label of the nearest hue.
    # csl colors writes these and min_saturation for your camera.
    colors:
      - red 255 0 0
      - green 0 255 0
      - blue 0 0 255
      - yellow 255 255 0
      - magenta 255 0 255
      - cyan 0 255 255
    min_saturation: 0.4
    min_value: 0.12

    backend: blocks
    shapes: [cube, prism, cylinder, sphere, cone]
    min_width: 0.015
    max_width: 0.15

    # For backend: sizes. A type, then its length, width and height.
    things:
      - cup 0.09 0.09 0.1
      - bowl 0.2 0.2 0.08
      - tray 0.4 0.3 0.02

    # For backend: detector.
    model: google/owlvit-base-patch32
    labels: [cup, bowl, bottle, box, ball, apple, banana]
    min_score: 0.1
    device: cpu
    threads: 1
