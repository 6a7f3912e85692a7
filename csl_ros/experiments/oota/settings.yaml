paper: # section 4.2; its sparsity is read as the share of weights that are not zero
  juven: {radius: 0.025, leak: 0.0097, density: 0.5, ridge: 1.3e-10}
  gold: {radius: 2.29, leak: 0.003, density: 0.2, ridge: 0.01}
  robot: {radius: 0.839, leak: 0.0735, density: 0.5, ridge: 3.91e-5}
searched: # the best of `csl reproduce oota-search`, with one-hot words
  juven:
    small:
      final: {radius: 1.31, leak: 0.0057, density: 0.0839, ridge: 4.92e-8, input_scale: 0.651, bias_scale: 0.237}
      continual: {radius: 1.3, leak: 0.04, density: 0.8, ridge: 0.0002, input_scale: 1.0, bias_scale: 0.5}
    large:
      final: {radius: 1.3, leak: 0.04, density: 0.8, ridge: 0.0002, input_scale: 1.0, bias_scale: 0.5}
      continual: {radius: 1.3, leak: 0.04, density: 0.8, ridge: 0.0002, input_scale: 1.0, bias_scale: 0.5}
  gold:
    small:
      final: {radius: 1.3, leak: 0.04, density: 0.8, ridge: 0.0002, input_scale: 1.0, bias_scale: 0.5}
      continual: {radius: 1.3, leak: 0.04, density: 0.8, ridge: 0.0002, input_scale: 1.0, bias_scale: 0.5}
    large:
      final: {radius: 1.3, leak: 0.04, density: 0.8, ridge: 0.0002, input_scale: 1.0, bias_scale: 0.5}
      continual: {radius: 1.3, leak: 0.04, density: 0.8, ridge: 0.0002, input_scale: 1.0, bias_scale: 0.5}
  robot:
    large:
      final: {radius: 3.75, leak: 0.0239, density: 0.0611, ridge: 1.76e-6, input_scale: 0.105, bias_scale: 3.19}
      continual: {radius: 1.3, leak: 0.04, density: 0.8, ridge: 0.0002, input_scale: 1.0, bias_scale: 0.5}
