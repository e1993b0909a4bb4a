"""One folder a game. The rest of Everloom finds them only through the `everloom.games` entry point."""
