"""The adventure file: Markdown, with lines of the form «Key: value». docs/adventures.md describes it."""
