"""Time passing, which touches every app: sessions start; rounds, conflicts and scenes end."""
