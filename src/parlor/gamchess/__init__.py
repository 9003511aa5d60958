"""The API of gamchess, the server of Terry's Gambit, as a translation onto the club's own features."""
