"""A package, so that these tests share one browser and one daemon, and both stop after the last of them."""
