"""Cluster colors. The first six are Okabe and Ito's, which are safe for color blindness."""

import colorsys

NOISE_COLOR = "#8c8c8c"
_SAFE = "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #7a5fd0 #b5b52a #a32e63 #44cdb8".split()


def cluster_color(index: int) -> str:
    if index < len(_SAFE):
        return _SAFE[index]
    # Golden-ratio steps keep hues apart, and alternating lightness keeps neighbors apart.
    channels = colorsys.hls_to_rgb(index * 0.618034 % 1, (0.42, 0.66, 0.54)[index % 3], 0.6)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
