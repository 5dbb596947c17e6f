"""What reads the journal: undo, revealing a hidden roll, the log, luck and a scene's recap."""
