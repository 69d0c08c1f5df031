"""dialog-nlu build"""

import gc
from pathlib import Path

import click

from dialog_nlu.errors import needs_extra

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("steps", nargs=-1)
@click.option("--resources", type=_FOLDER, default="resources", show_default=True, help="The project's text sources.")
@click.option("--corpora", type=_FOLDER, required=True, help="Holds chat/, commands/ and senses/.")
@click.option("--nltk-data", type=_FOLDER, required=True, help="Holds corpora/wordnet, omw-1.4 and semcor.")
@click.option("--juman", type=_FOLDER, required=True, help="Holds JUMAN's dic/ and wikipediadic/.")
def command(steps: tuple[str, ...], resources: Path, corpora: Path, nltk_data: Path, juman: Path) -> None:
    """Compile the shipped model, or only the named STEPS of it (for maintainers)."""
    from dialog_nlu.build.lexicon import start_model
    from dialog_nlu.build.sources import Sources
    from dialog_nlu.build.steps import STEPS

    for step in steps:
        if step not in STEPS:
            raise click.BadParameter(f"{step!r} is not one of {', '.join(STEPS)}", param_hint="STEPS")
    gc.disable()  # Millions of small objects without cycles: collecting would double the time.
    start_model()
    for name, build in STEPS.items():
        if name in steps or not steps:
            click.echo(f"Building {name}", err=True)
            with needs_extra(f"the {name} step", "build"):
                build(Sources(resources, corpora, nltk_data, juman))
