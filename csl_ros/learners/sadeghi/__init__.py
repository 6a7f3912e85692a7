"""The incremental Bayesian lexicon of Sadeghi and Scheutz (2018)."""
