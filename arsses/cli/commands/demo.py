"""`arsses demo`"""

import typer

from arsses.cli.app import app, say
from arsses.cli.watching import Out


@app.command()
def demo(out: Out = None) -> None:
    """Watch a recorded match of Cardfighter go through the tracker and the rules."""
    from arsses.engine.simulation import Summary
    from arsses.hub.demo import demo_setting, play_demo

    setting = demo_setting(out)
    say("Playing the demo. Escape leaves." if setting.windowed else "Playing the demo into a video...")
    typer.echo(Summary.of(play_demo(setting, say)))
    for path in filter(None, (setting.out, setting.sheet)):
        typer.echo(f"Saved {path}")
    say(
        "Your turn: `arsses play cardfighter --source sim`, or print cards: `arsses print cardfighter --out cards.pdf`."
    )
