"""/settings: house rules, language, reminders and the GMs."""
