"""Record docs/images/shadow.gif from the activity itself: `python -m tools.record_shadow`."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

from sombras.activities.shadow import shadow_activity
from tests.support.browser import launch, open_activity

TARGET = Path(__file__).parents[1] / "docs" / "images" / "shadow.gif"
# From the best line, which is what a viewer that does not animate will show, and back to it.
HALF_TURN = [(43 + step) % 180 for step in range(0, 180, 4)]


def with_one_palette(frames: list[Image.Image]) -> list[Image.Image]:
    """Keep the first frame's commonest colours exact; Pillow's own mapping tints pale ones."""
    pixels = [np.asarray(frame.convert("RGB")) for frame in frames]
    colors, counts = np.unique(pixels[0].reshape(-1, 3), axis=0, return_counts=True)
    palette = colors[np.argsort(-counts)[:255]]
    indexed = [Image.fromarray(KDTree(palette).query(rgb)[1].astype(np.uint8)) for rgb in pixels]
    for image in indexed:
        image.putpalette(palette.tobytes())
    return indexed


def main() -> None:
    frames: list[Image.Image] = []
    with launch() as browser:
        page = open_activity(browser, shadow_activity(), width=960)
        slider = page.get_by_label("Ángulo", exact=True)
        for angle in HALF_TURN:  # traces the curve, so that the loop has no seam
            slider.fill(str(angle))
        for angle in HALF_TURN:
            slider.fill(str(angle))
            slider.blur()
            frames.append(Image.open(io.BytesIO(page.locator(".sombras").screenshot())))
    first, *rest = with_one_palette(frames)
    first.save(
        TARGET, save_all=True, append_images=rest, duration=[2000] + [90] * len(rest), loop=0
    )


if __name__ == "__main__":
    main()
