"""How soon the shadow follows its slider, against a matplotlib redraw under `interact`.

Each is timed in one JupyterLab, inside the page: from an arrow key on the slider to the end of
the first frame that shows the new picture.
"""

import argparse
from statistics import median

from playwright.sync_api import Page

from tests.support.browser import launch
from tests.support.jupyterlab import jupyterlab

OURS = "from sombras.activities.shadow import shadow_activity\nshadow_activity()"
WITHOUT_LINK = "import ipywidgets\nipywidgets.jslink = ipywidgets.jsdlink = lambda *ends: None"
MATPLOTLIB = """
import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection
from sombras.activities.shadow import clouds
from sombras.reference import center, shadow

X = center(clouds()["alargada"][0])
curve = [shadow(X, angle)[0] for angle in range(181)]

@ipywidgets.interact(angle=ipywidgets.IntSlider(110, min=0, max=180))
def draw(angle):
    u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    feet = np.outer(X @ u, u)
    _, axes = plt.subplot_mosaic(LAYOUT, figsize=(7, 4))
    axes["A"].add_collection(LineCollection(np.stack([X, feet], axis=1), linewidths=0.5))
    axes["A"].scatter(*X.T, s=10)
    axes["A"].scatter(*feet.T, s=6)
    axes["A"].axline((0, 0), u)
    axes["A"].set(xlim=(-45, 45), ylim=(-45, 45), aspect="equal")
    if "B" in axes:
        variance, error = shadow(X, angle)
        axes["B"].barh(0, [variance, error], left=[0, variance], color=["C0", "C9"])
        axes["C"].hist(X @ u, bins=32, range=(-45, 45))
        axes["D"].plot(curve)
        axes["D"].plot(angle, variance, "o")
    plt.show()
"""
BASELINE = "matplotlib, the same four panels"
CONTENDERS = {
    BASELINE: ['LAYOUT = "AB;AC;AD"', MATPLOTLIB],
    "matplotlib, the cloud alone": ['LAYOUT = "A"', MATPLOTLIB],
    "sombras": [OURS],
    "sombras, through the kernel": [WITHOUT_LINK, OURS],
}
PICTURE = '.jp-OutputArea img, .sombras [data-readout="angle"]'
START_STOPWATCH = """selector => {
    const state = node => node?.src ?? node?.textContent;
    const before = state(document.querySelector(selector));
    window.latency = new Promise(resolve => {
        let start;
        addEventListener("keydown", () => start = performance.now(), {capture: true, once: true});
        const observer = new MutationObserver(async () => {
            const node = document.querySelector(selector);
            if (!node || state(node) === before) return;
            observer.disconnect();
            await node.decode?.();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.body, {subtree: true, childList: true, attributes: true});
    });
}"""


def latency(page: Page) -> float:
    """Return the milliseconds that one step of the slider takes to reach the screen."""
    page.evaluate(START_STOPWATCH, PICTURE)
    page.locator(".noUi-handle").press("ArrowRight")
    milliseconds = page.evaluate("latency")
    page.wait_for_timeout(200)  # so that no step waits behind the one before
    return milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=20, choices=range(1, 61), metavar="1..60")
    moves = parser.parse_args().moves
    times = {}
    with jupyterlab() as lab, launch() as browser:
        for name, cells in CONTENDERS.items():
            page = lab.run(browser, cells)
            page.locator(PICTURE).scroll_into_view_if_needed()
            latency(page)  # warms up both sides
            times[name] = median(latency(page) for _ in range(moves))
            page.close()
    print(f"Median of {moves} slider moves, and how many times sooner than the first row")
    for name, milliseconds in times.items():
        print(f"{name:34} {milliseconds:6.0f} ms {times[BASELINE] / milliseconds:6.1f}×")


if __name__ == "__main__":
    main()
