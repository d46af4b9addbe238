"""The games' rules as pure functions: plain values and a dice source in, results out."""
