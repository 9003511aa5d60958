"""What differs between SQLite and PostgreSQL, the schema that both hold, and copying one to the other."""
