"""The options that say where campaigns are kept."""

from pathlib import Path

import click
import platformdirs

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("everloom", appauthor=False),
    metavar="DIR",
    help="The folder that holds the campaigns. By default, your user data folder.",
)
