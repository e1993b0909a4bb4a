"""One folder a game. Nothing outside a game's folder knows its name: see the `everloom.games` entry point."""
