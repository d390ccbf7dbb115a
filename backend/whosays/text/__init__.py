"""Plain-text helpers that several stages need."""
