"""Sources of episodes: JSON Lines files, bags and generated lessons."""
