"""`arsses models`: get the hand and body landmark models."""

from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import app, say
from arsses.errors import UserError


@app.command()
def models(
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FOLDER", help="Copy Google's .task files from this folder.")
    ] = None,
    build: Annotated[
        bool, typer.Option("--build", help="Make them from MediaPipe's 0.10.21 wheel, got by pip.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace those that are already here.")] = False,
) -> None:
    """Download the models that find hands and bodies from Google, once (17 MB)."""
    from arsses.vision.landmarks import building
    from arsses.vision.landmarks import models as store

    if source and build:
        raise UserError("--from and --build are two ways to get the models: give only one.")
    if not store.has_mediapipe():
        raise UserError(store.NO_MEDIAPIPE)
    manifest, folder, wheel = store.manifest(), store.models_folder(), None
    for bundle in manifest.bundles.values():
        if source:
            store.keep(bundle, store.read_from(source, bundle), folder)
        elif force or not store.is_whole(folder / bundle.file, bundle):
            say(f"{'Building' if build else 'Downloading'} {bundle.file}...")
            wheel = wheel or (building.download_wheel(manifest.wheel) if build else None)
            store.keep(bundle, building.build(bundle, wheel) if wheel else store.download(bundle), folder)
        print(folder / bundle.file)
