"""The games as pure functions: no Telegram, storage, clock, randomness or user-facing text."""
