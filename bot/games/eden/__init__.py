"""Eden in the chat: a file a flow."""
