"""lichess: whose account is whose, copies of games played there, and its TV. No token is kept here."""
