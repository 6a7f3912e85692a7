paper: # section 4.2; its sparsity is read as the share of weights that are not zero
  juven: {radius: 0.025, leak: 0.0097, density: 0.5, ridge: 1.3e-10}
  gold: {radius: 2.29, leak: 0.003, density: 0.2, ridge: 0.01}
  robot: {radius: 0.839, leak: 0.0735, density: 0.5, ridge: 3.91e-5}
searched: # the best of `csl reproduce oota-search`, with one-hot words
  juven:
    small:
      final: {radius: 1.31, leak: 0.0057, density: 0.0839, ridge: 4.92e-8, input_scale: 0.651, bias_scale: 0.237}
      continual: {radius: 0.212, leak: 0.00643, density: 0.546, ridge: 2.66e-8, input_scale: 0.283, bias_scale: 0.852}
    large:
      final: {radius: 0.555, leak: 0.0311, density: 0.094, ridge: 2.82e-6, input_scale: 0.221, bias_scale: 0.373}
      continual: {radius: 0.0947, leak: 0.0129, density: 0.253, ridge: 3.36e-8, input_scale: 0.291, bias_scale: 1.93}
  gold:
    small:
      final: {radius: 2.46, leak: 0.0207, density: 0.0926, ridge: 0.0627, input_scale: 0.126, bias_scale: 0.345}
      continual: {radius: 3.88, leak: 0.043, density: 0.0878, ridge: 2.72, input_scale: 0.11, bias_scale: 0.404}
    large:
      final: {radius: 0.0398, leak: 0.0253, density: 0.0867, ridge: 3.96, input_scale: 1.21, bias_scale: 0.778}
      continual: {radius: 0.0407, leak: 0.0322, density: 0.295, ridge: 9.48, input_scale: 0.629, bias_scale: 0.186}
  robot:
    large:
      final: {radius: 3.75, leak: 0.0239, density: 0.0611, ridge: 1.76e-6, input_scale: 0.105, bias_scale: 3.19}
      continual: {radius: 1.43, leak: 0.236, density: 0.0713, ridge: 4.01e-8, input_scale: 0.24, bias_scale: 2.69}
