"""Turns a course's accent colour into one that is readable in each theme."""

import colorsys

Colour = tuple[float, float, float]

# WCAG asks for 4.5. The rest is for tinted backgrounds, and for comfort on a dark page.
LIGHT_SURFACE, LIGHT_CONTRAST = "#ffffff", 5.6
DARK_SURFACE, DARK_CONTRAST = "#191b21", 7.5


def accent_pair(accent: str) -> tuple[str, str]:
    """The nearest shades of `accent` for the light theme and the dark one."""
    return (
        _shade(accent, LIGHT_SURFACE, LIGHT_CONTRAST, step=-0.01),
        _shade(accent, DARK_SURFACE, DARK_CONTRAST, step=0.01),
    )


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted(_luminance(_parse(colour)) for colour in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def _shade(colour: str, surface: str, least: float, step: float) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_parse(colour))
    while contrast(colour, surface) < least:
        lightness = min(1, max(0, lightness + step))
        channels = colorsys.hls_to_rgb(hue, lightness, saturation)
        colour = "#" + bytes(round(channel * 255) for channel in channels).hex()
    return colour


def _parse(colour: str) -> Colour:
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
