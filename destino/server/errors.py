class CannotRun(Exception):
    """Something only the host can put right. The command line shows it as one sentence, with no traceback."""
