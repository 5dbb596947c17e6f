"""A table's life: opening it, who runs it, where it is, and chats and people coming and going."""
