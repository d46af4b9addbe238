"""The games' rules as pure functions: plain values and a dice source in, results out."""

import aliases  # noqa: F401 - keeps released names importable
