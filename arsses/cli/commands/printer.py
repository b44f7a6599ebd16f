"""`arsses calibrate printer`"""

from typing import Annotated

import typer

from arsses.cli.app import calibrate


@calibrate.command()
def printer(
    batch: Annotated[str, typer.Argument(help="The four characters printed beside the ruler.")],
    millimetres: Annotated[float, typer.Argument(help="How long the printed 100 mm ruler really is.")],
) -> None:
    """Correct for a printer that shrank or enlarged a batch of pages."""
    from arsses.store.printers import save_ruler

    scale = save_ruler(batch, millimetres)
    typer.echo(f"Saved: batch {batch.upper()} was printed at {scale:.1%} of full size.")
