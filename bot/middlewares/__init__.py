"""What a handler is given, what becomes of its answer, and the commit after it."""
