"""The executed course as a static site that loads nothing from another host."""
