"""Sound to intent: end-of-speech detection, recognisers and their worker processes."""
