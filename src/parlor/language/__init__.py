"""The one grammar: words to intent, and events to words. Pure."""
