"""Events and state as text and keyboards, for one audience at a time."""
