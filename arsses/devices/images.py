"""Still pictures, upright, and folders of them as a source of frames."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from arsses.errors import UserError
from arsses.signals.frames import Frame, Pixels

MOST_MEGAPIXELS = 120
FOLDER_RATE_HZ = 30.0
SUFFIXES = frozenset(".jpg .jpeg .png .heic .heif .avif .webp .bmp .tif .tiff .pgm .ppm".split())  # noqa: SIM905
# Named, since some of Pillow's other readers hand the file to outside programs.
_FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "BMP", "TIFF", "GIF", "PPM")

register_heif_opener()


def read_image(path: Path | str) -> Pixels:
    """The picture as RGB, height x width x 3."""
    return _read(Path(path), "RGB")


def read_grey(path: Path | str) -> Pixels:
    """The picture as grey, height x width. A JPEG's colour is never decoded."""
    return _read(Path(path), "L")


def _read(path: Path, mode: str) -> Pixels:
    too_large = UserError(f"{path} is over the limit of {MOST_MEGAPIXELS} megapixels: scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            image.draft(mode, None)
            ImageOps.exif_transpose(image, in_place=True)
            return np.array(_on_white(_eight_bit(image)).convert(mode))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        problem = "is not a picture" if path.stat().st_size else "is empty"
        raise UserError(f"{path} {problem}: give a JPEG, PNG or HEIC file.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise UserError(f"{path} cannot be read ({error.strerror}): check the path.") from None
        raise UserError(f"{path} is cut short or damaged: copy it again.") from None


def _eight_bit(image: Image.Image) -> Image.Image:
    """Scale deep greys, which Pillow's own conversion would clip to white."""
    if not image.mode.startswith("I"):
        return image
    return Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))


def _on_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))


def pictures_in(folder: Path) -> list[Path]:
    """A folder's pictures in natural order: 2 before 10."""

    def natural(path: Path) -> list[tuple[str, int]]:
        return [(text, int(digits or -1)) for text, digits in re.findall(r"([^0-9]*)([0-9]*)", path.stem.casefold())]

    paths = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in SUFFIXES and path.name[0] != "."]
    if not paths:
        raise UserError(f"The folder {folder} holds no pictures: put JPEG, PNG or HEIC files in it.")
    return sorted(paths, key=natural)


class ImageFolder:
    """Pictures of one size, as the frames of a 30 fps video."""

    live = False

    def __init__(self, folder: Path) -> None:
        self._paths = pictures_in(folder)

    def __iter__(self) -> Iterator[Frame]:
        size = None
        for index, path in enumerate(self._paths):
            frame = Frame.from_rgb(index / FOLDER_RATE_HZ, read_image(path))
            size = size or frame.size
            if frame.size != size:
                raise UserError(
                    f"{path} is {frame.size[0]}x{frame.size[1]} but the pictures before it are {size[0]}x{size[1]}: "
                    "keep pictures of one size in the folder."
                )
            yield frame

    def close(self) -> None:
        """No file stays open between frames."""
