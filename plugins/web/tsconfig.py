"""`python -m oyunhane.plugins.web.tsconfig FOLDER` prints a tsconfig.json for browser files."""

import json
from pathlib import Path

import click

HERE = Path(__file__).parent


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
def main(folder: str) -> None:
    """Print a tsconfig.json that checks the modules in FOLDER against the installed types."""
    # A kit's files are served beside those of the board that lists them.
    kits = sorted(map(str, HERE.parent.glob("kits/*/static")))
    config = {
        "extends": str(HERE / "types" / "tsconfig.json"),
        "compilerOptions": {"rootDirs": [folder, *kits]},
        "include": [folder, "*.d.ts"],
    }
    click.echo(json.dumps(config, indent=2))


if __name__ == "__main__":
    main()
