"""Scenes as things: relations, reference, placement and change. It knows no words."""
