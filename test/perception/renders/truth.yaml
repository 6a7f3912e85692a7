# Frames from Gazebo, with depth in millimetres, and where the simulator had each block.
camera:
  matrix: [1112.83, 0.0, 320.0, 0.0, 1112.83, 240.0, 0.0, 0.0, 1.0]
  position: [-0.5, 0.0, 1.45]
  rpy: [0.0, 0.95, 0.0]
shapes:
  - {type: cone, color: green, position: [0.582, -0.199, 0.024]}
  - {type: cube, color: green, position: [0.225, 0.325, 0.024]}
  - {type: prism, color: blue, position: [0.504, 0.044, 0.024]}
  - {type: sphere, color: green, position: [0.225, -0.325, 0.025]}
  - {type: cylinder, color: red, position: [0.42, -0.032, 0.024]}
colors:
  - {type: cube, color: red, position: [0.35, -0.045, 0.025]}
  - {type: cone, color: blue, position: [0.743, -0.121, 0.024]}
  - {type: sphere, color: magenta, position: [0.252, 0.044, 0.024]}
  - {type: cube, color: yellow, position: [0.35, -0.045, 0.075]}
  - {type: cube, color: green, position: [0.66, 0.128, 0.024]}
  - {type: sphere, color: cyan, position: [0.492, 0.04, 0.024]}
stack:
  - {type: prism, color: blue, position: [0.498, 0.27, 0.074]}
  - {type: cube, color: blue, position: [0.498, 0.27, 0.024]}
  - {type: cylinder, color: red, position: [0.35, -0.038, 0.024]}
  - {type: sphere, color: magenta, position: [0.225, -0.325, 0.025]}
  - {type: cube, color: red, position: [0.492, -0.043, 0.025]}
  - {type: cone, color: blue, position: [0.775, -0.325, 0.024]}
held:
  - {type: cube, color: cyan, position: [0.76, 0.0, 0.2], held: true}
  - {type: prism, color: blue, position: [0.251, -0.128, 0.024]}
  - {type: cylinder, color: green, position: [0.506, -0.282, 0.024]}
  - {type: prism, color: yellow, position: [0.417, -0.2, 0.024]}
  - {type: cube, color: yellow, position: [0.775, -0.325, 0.025]}
