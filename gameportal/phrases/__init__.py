"""A few set phrases at the table. There is no free text, so nobody has to moderate."""
