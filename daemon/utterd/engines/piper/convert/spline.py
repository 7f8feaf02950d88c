"""The inverse of a rational-quadratic spline (Durkan et al., Neural Spline Flows, 2019)."""

import math

import numpy as np

from utterd.engines.build.blocks.network import Network, project
from utterd.engines.build.builder import Operand
from utterd.engines.build.checkpoint import Weight

_BOUND = 5.0  # outside it the spline is the identity
_MIN_SHARE = _MIN_SLOPE = 1e-3


def inverse_spline(net: Network, y: str, features: str, matrix: Weight, bias: Weight) -> str:
    """Invert the spline for a column `y`. `features` project to bin widths, heights and slopes."""

    def add(a: Operand, b: Operand) -> str:
        return net.op("Add", a, b)

    def sub(a: Operand, b: Operand) -> str:
        return net.op("Sub", a, b)

    def mul(a: Operand, b: Operand) -> str:
        return net.op("Mul", a, b)

    inside = net.op("Min", net.op("Max", y, -_BOUND), _BOUND)
    x0, x1, y0, y1, slope0, slope1 = _ends_of_bin(net, inside, features, matrix, bias)
    width, height, rise = sub(x1, x0), sub(y1, y0), sub(inside, y0)
    mean_slope = net.op("Div", height, width)
    bend = mul(rise, sub(add(slope0, slope1), add(mean_slope, mean_slope)))
    # The fraction t of the bin's width solves a t² + b t = c.
    a = add(bend, mul(height, sub(mean_slope, slope0)))
    b = sub(mul(height, slope0), bend)
    c = mul(mean_slope, rise)
    root = net.op("Sqrt", net.op("Relu", add(mul(b, b), mul(mul(a, c), 4.0))))
    fraction = net.op("Div", add(c, c), add(b, root))
    return add(add(x0, mul(fraction, width)), sub(y, inside))


def _ends_of_bin(net: Network, y: str, features: str, matrix: Weight, bias: Weight) -> list[str]:
    """Return x, y and the slope at both ends of y's bin. Sums and look-ups are matrix products."""
    bins, scale = (len(bias) + 1) // 3, matrix.shape[1] ** -0.5
    knots = np.arange(bins + 1)
    cumulative = 2 * _BOUND * (1 - _MIN_SHARE * bins) * np.tri(bins + 1, bins, -1, np.float32)
    floor = (2 * _BOUND * _MIN_SHARE * knots - _BOUND).astype(np.float32)

    def places(part: slice) -> str:
        logits = project(net, features, matrix[part] * scale, bias[part] * scale)
        return project(net, net.op("Softmax", logits, axis=-1), cumulative, floor)

    xs, ys = places(slice(bins)), places(slice(bins, 2 * bins))
    unit = math.log(math.expm1(1 - _MIN_SLOPE))  # gives the outer knots a slope of 1
    raw = project(
        net,
        features,
        np.pad(matrix[2 * bins :], [(1, 1), (0, 0)]),
        np.pad(bias[2 * bins :], 1, constant_values=unit),
    )
    slopes = net.op("Add", net.op("Softplus", raw), _MIN_SLOPE)
    passed = net.as_own_type(net.op("GreaterOrEqual", y, net.slice(ys, 1, 1, -1)), np.bool_)
    # Row n picks out the two knots of bin n. Each inner knot that y has passed moves on one row.
    picks = np.stack([np.eye(bins, bins + 1, end, np.float32) for end in (0, 1)], axis=2)
    picks = picks.reshape(bins, -1)
    pick = project(net, passed, np.diff(picks, axis=0).T, picks[0])
    table = net.op("Reshape", net.op("Concat", xs, ys, slopes, axis=1), [-1, 3, bins + 1])
    ends = net.op("MatMul", table, net.op("Reshape", pick, [-1, bins + 1, 2]))
    return net.multi_op("Split", 6, net.op("Reshape", ends, [-1, 6]), axis=1, num_outputs=6)
