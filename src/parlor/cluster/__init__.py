"""Several nodes as one club: who is alive, who holds what, and carrying requests between them."""
