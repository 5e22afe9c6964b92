"""From loose text fields to a creature's sheet and back, and the bundled bestiaries."""
