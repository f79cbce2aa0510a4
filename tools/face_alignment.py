"""Shift, scale and turn each photograph until its features lie on those of the mean face.

PCA compares pixel with pixel, so without this the eigenfaces are blurred by where the head was.
A pose is (rows shifted, columns shifted, logarithm of the scale, radians turned).
"""

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates
from scipy.optimize import least_squares

SIZE = 64
WINDOW = 68  # photograph pixels that a face spans, from brow to chin
CENTRE = 66 + 46j  # row and column; as a complex number, scaling and turning are one product
BLURS = (2.0, 2.0, 1.5, 1.5)  # one a round: coarse first, so that no pose sticks at a near miss
LIGHTING_BLUR = 8.0
TYPICAL_POSE = np.array([5, 5, 0.06, 0.09])
POSE_PRICE = 10.0
STARTS = [np.array([down, right, 0.0, 0.0]) for down in range(-8, 9, 4) for right in (-6, 0, 6)]

_steps = (np.arange(SIZE) - (SIZE - 1) / 2) * WINDOW / SIZE
_GRID = _steps[:, None] + 1j * _steps[None, :]


def align(photographs: np.ndarray) -> np.ndarray:
    """Return the aligned faces, shape (n, 64, 64), of photographs of shape (n, 112, 92)."""
    poses = np.zeros((len(photographs), 4))
    for blur in BLURS:
        # The band between the two blurs keeps eyes, nose and mouth, and drops grain and lighting.
        bands = [gaussian_filter(p, blur) - gaussian_filter(p, LIGHTING_BLUR) for p in photographs]
        pairs = list(zip(bands, poses, strict=True))
        mean_face = _normalise(np.mean([_features(*pair) for pair in pairs], axis=0))
        poses = np.array([_best_pose(band, pose, mean_face) for band, pose in pairs])
        poses -= poses.mean(axis=0)  # or the whole set drifts, round after round
    return np.array([crop(p, pose) for p, pose in zip(photographs, poses, strict=True)])


def crop(photograph: np.ndarray, pose: np.ndarray, order: int = 3) -> np.ndarray:
    """Return the (64, 64) window of the photograph at this pose."""
    down, right, log_scale, angle = pose
    points = CENTRE + down + 1j * right + np.exp(log_scale + 1j * angle) * _GRID
    return map_coordinates(photograph, [points.real, points.imag], order=order, mode="nearest")


def _best_pose(band: np.ndarray, previous: np.ndarray, mean_face: np.ndarray) -> np.ndarray:
    def mismatch(pose: np.ndarray) -> np.ndarray:
        # An odd pose has a price, or a face in half profile slides off to match a cheek.
        return np.append(_features(band, pose) - mean_face, POSE_PRICE * pose / TYPICAL_POSE)

    start = min([previous, *STARTS], key=lambda pose: np.sum(mismatch(pose) ** 2))
    return least_squares(mismatch, start, x_scale=TYPICAL_POSE, ftol=1e-3).x


def _features(band: np.ndarray, pose: np.ndarray) -> np.ndarray:
    return _normalise(crop(band, pose, order=1).ravel())


def _normalise(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std()
