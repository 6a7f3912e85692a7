paper: # section 4.2; its sparsity is read as the share of weights that are not zero
  juven: {radius: 0.025, leak: 0.0097, density: 0.5, ridge: 1.3e-10}
  gold: {radius: 2.29, leak: 0.003, density: 0.2, ridge: 0.01}
  robot: {radius: 0.839, leak: 0.0735, density: 0.5, ridge: 3.91e-5}
