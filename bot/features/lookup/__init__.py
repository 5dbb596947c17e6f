"""Finding a rule: /rule, plain words in a private chat, inline mode, and the button on a result."""
