"""What a table is made of. Nothing here reads or writes the database."""
