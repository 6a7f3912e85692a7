"""The experiments of Sadeghi and Scheutz (2018)."""
