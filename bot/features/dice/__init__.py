"""Plain dice: typed, from the tray or saved, in the open or in secret."""
