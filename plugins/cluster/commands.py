"""`oyunhane cluster`."""

from contextlib import AbstractContextManager
from pathlib import Path

import click

from oyunhane.kernel import Host
from oyunhane.plugins.cluster.importing import import_store


def cluster_command(host: AbstractContextManager[Host]) -> click.Command:
    @click.group()
    def cluster() -> None:
        """Work with the shared store."""

    @cluster.command("import")
    @click.argument("file", type=click.Path(path_type=Path), required=False)
    def import_(file: Path | None) -> None:
        """Copy an embedded store into an empty PostgreSQL database, running games included.

        FILE is a store or a backup. By default it is the store in the config's data folder.
        """
        with host as opened:
            source = file or opened.embedded_file
            rows = import_store(source, opened, click.echo)
        click.echo(f"Imported {rows} rows from {source}")

    return cluster
