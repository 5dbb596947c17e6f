"""Reading what people write: words, their forms, slips, numbers and names."""
