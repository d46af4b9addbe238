"""“Waiting for you”: what it holds, how pages keep it current, and the letters about it."""
