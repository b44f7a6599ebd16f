"""`arsses doctor`: what works on this computer, and how to mend what does not."""

import json

import typer

from arsses.cli.app import AsJson, app


@app.command()
def doctor(as_json: AsJson = False) -> None:
    """Check cameras, OpenGL, sound, Joy-Cons, models, saves and the network."""
    from arsses.hub.doctor import examine

    findings = []
    for name, (verdict, words) in examine():
        findings.append({"check": name, "verdict": verdict, "words": words})
        if not as_json:
            typer.echo(f"{verdict:6}{name:10}{words}")
    if as_json:
        print(json.dumps(findings))
    raise typer.Exit(any(finding["verdict"] == "fault" for finding in findings))
