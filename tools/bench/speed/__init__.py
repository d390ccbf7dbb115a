"""The speed benchmark: `python -m tools.bench.speed`. Each measure has a file."""
