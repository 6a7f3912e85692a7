"""Camera images to scenes. It needs the extra `vision`."""
