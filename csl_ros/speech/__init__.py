"""Sound in, text out. Most modules here need the extra `speech`."""
