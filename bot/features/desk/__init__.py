"""What the GM keeps behind the screen: notes, whispers and real dice."""
