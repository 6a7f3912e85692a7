# Frames of Gazebo's kitchen, in the form of truth.yaml.
camera:
  matrix: [662.45, 0.0, 320.0, 0.0, 662.45, 240.0, 0.0, 0.0, 1.0]
  position: [0.35, 0.0, 2.45]
  rpy: [0.0, 1.25, 0.0]
bowl:
  - {type: tray, color: green, position: [0.871, 0.189, 0.759], yaw: -0.97}
  - {type: bowl, color: cyan, position: [0.722, -0.425, 0.789], yaw: 1.52}
  - {type: sponge, color: red, position: [1.07, -0.338, 0.767], yaw: 0.98}
  - {type: phone, color: magenta, position: [0.709, -0.419, 0.758], yaw: -2.35}
  - {type: spoon, color: yellow, position: [0.607, -0.208, 0.757], yaw: -2.85}
  - {type: cup, color: blue, position: [1.011, -0.483, 0.799], yaw: 1.79}
tray:
  - {type: tray, color: cyan, position: [0.666, 0.076, 0.759], yaw: 1.06}
  - {type: bowl, color: magenta, position: [0.988, 0.389, 0.789], yaw: 0.44}
  - {type: phone, color: yellow, position: [1.16, 0.0, 1.17], yaw: -0.55, held: true}
  - {type: apple, color: green, position: [0.898, -0.113, 0.784], yaw: 2.36}
  - {type: bottle, color: red, position: [0.945, -0.335, 0.875], yaw: 0.96}
  - {type: sponge, color: blue, position: [0.614, 0.127, 0.786], yaw: -3.01}
