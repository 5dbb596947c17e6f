"""The Telegram side of Uchast."""
