"""What we write to players: one function for each kind of mail, and the parts that they share."""
