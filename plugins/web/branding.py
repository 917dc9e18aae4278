"""The site's own name, logo and colour, written into the page's files."""

import json
from html import escape
from io import BytesIO
from pathlib import Path

from oyunhane.kernel import StartError
from oyunhane.plugins.web.files import HEADERS, File
from oyunhane.plugins.web.settings import Settings

Colour = tuple[int, ...]

LOGO_TYPES = (".svg", ".png", ".webp", ".jpg", ".jpeg")
MAX_LOGO_BYTES = 512 * 1024
ICON_SIZES = (192, 512)
# An SVG that is opened by itself is a document. This gives it no script, and no origin either.
LOGO_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"

DEFAULT_LOGO = "/web/tea.svg"
DEFAULT_FRAME = "#33200f"
PAPER, WHITE = (0xF3, 0xE7, 0xD0), (255, 255, 255)
# The contrast that WCAG asks of text, and the one that keeps the top bar's gold links readable.
READABLE, FRAME_CONTRAST = 4.5, 8


class Branding:
    def __init__(self, settings: Settings, config_dir: Path) -> None:
        self._settings = settings
        self._logo = config_dir / settings.logo if settings.logo else None
        self.logo_url = f"/web/logo{self._logo.suffix.lower()}" if self._logo else DEFAULT_LOGO
        self._is_vector = bool(self._logo) and self.logo_url.endswith(".svg")
        self._colours = _colours(settings.accent) if settings.accent else {}
        self._frame = self._colours.get("frame", DEFAULT_FRAME)

    def files(self, static: Path) -> dict[str, File]:
        """Those that replace the page's own, or are added to them."""
        texts = {
            name: rewrite((static / name).read_text(encoding="utf-8"))
            for name, rewrite in (
                ("index.html", self._index),
                ("manifest.json", self._manifest),
                ("base.css", self._styles),
            )
        }
        files = {name: File(Path(name).suffix, text.encode()) for name, text in texts.items()}
        if self._logo:
            files[Path(self.logo_url).name] = logo = _read_logo(self._logo)
            if not self._is_vector:
                files |= _icons(self._logo, logo.data)
        return files

    def _index(self, text: str) -> str:
        text = text.replace(DEFAULT_LOGO, self.logo_url)
        if self._is_vector:
            text = text.replace("/web/icon-192.png", self.logo_url)
        return text.replace(DEFAULT_FRAME, self._frame).replace(
            "Oyunhane", escape(self._settings.name)
        )

    def _manifest(self, text: str) -> str:
        manifest = {**json.loads(text), "name": self._settings.name, "theme_color": self._frame}
        if self._is_vector:
            manifest["icons"] = [{"src": self.logo_url, "sizes": "any", "type": "image/svg+xml"}]
        elif self._logo:  # A mask would cut its corners off.
            manifest["icons"] = [icon for icon in manifest["icons"] if "purpose" not in icon]
        return json.dumps(manifest)

    def _styles(self, text: str) -> str:
        variables = {**self._colours, "logo": f'url("{self.logo_url}")'}
        return f"{text}:root {{{''.join(f' --{k}: {v};' for k, v in variables.items())} }}\n"


def _read_logo(path: Path) -> File:
    suffix = path.suffix.lower()
    if suffix not in LOGO_TYPES:
        raise StartError(f"plugins.web.logo: {path.name} is not one of {', '.join(LOGO_TYPES)}")
    try:
        if not 0 < path.stat().st_size <= MAX_LOGO_BYTES:
            raise StartError(
                f"plugins.web.logo: {path} is empty or over {MAX_LOGO_BYTES // 1024} KiB"
            )
        return File(suffix, path.read_bytes(), {**HEADERS, "Content-Security-Policy": LOGO_POLICY})
    except OSError as error:
        raise StartError(f"plugins.web.logo: {path}: {error.strerror}") from None


def _icons(path: Path, data: bytes) -> dict[str, File]:
    """The square PNGs that a phone needs for its home screen."""
    from PIL import Image, ImageOps  # Most sites have no picture, and are spared its memory.

    try:
        picture = ImageOps.exif_transpose(Image.open(BytesIO(data))).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise StartError(f"plugins.web.logo: {path} is not a picture that can be read") from None
    icons = {}
    for size in ICON_SIZES:
        # iOS shows what is transparent as black.
        icon = Image.new("RGBA", (size, size), PAPER)
        icon.alpha_composite(ImageOps.pad(picture, icon.size, Image.Resampling.LANCZOS))
        icon.save(written := BytesIO(), "PNG")
        icons[f"icon-{size}.png"] = File(".png", written.getvalue())
    return icons


def _colours(written: str) -> dict[str, str]:
    """The page's variables for an accent. Whatever it is, text on it and in it stays readable."""
    digits = written[1:] if len(written) == 7 else "".join(2 * digit for digit in written[1:])
    accent = tuple(bytes.fromhex(digits))
    colours = {
        "accent": accent,
        "on-accent": WHITE if _contrast(accent, WHITE) >= READABLE else (0, 0, 0),
        "link": _darkened(accent, READABLE),
        "frame": _darkened(accent, FRAME_CONTRAST),
    }
    return {name: f"#{bytes(colour).hex()}" for name, colour in colours.items()}


def _darkened(colour: Colour, contrast: float) -> Colour:
    while _contrast(colour, PAPER) < contrast:
        colour = tuple(int(channel * 0.96) for channel in colour)
    return colour


def _contrast(dark: Colour, light: Colour) -> float:
    return (_luminance(light) + 0.05) / (_luminance(dark) + 0.05)


def _luminance(colour: Colour) -> float:
    parts = (channel / 255 for channel in colour)
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
