"""Western in the chat: a file a flow."""
