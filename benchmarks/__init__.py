"""What docs/speed.md reports. Run it with scripts/benchmark."""
