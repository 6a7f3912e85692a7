"""From an episode to evidence, and from evidence to the one update that changes the model."""
