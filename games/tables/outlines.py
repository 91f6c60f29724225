"""Shapes as the data of SVG paths, so that a drawing needs few elements."""


def grid(x: float, y: float, width: float, height: float, columns: int = 1, rows: int = 1) -> str:
    box = f"M{x:.4g} {y:.4g}h{width:.4g}v{height:.4g}h{-width:.4g}z"
    down = (f"M{x + width * n / columns:.4g} {y:.4g}v{height:.4g}" for n in range(1, columns))
    along = (f"M{x:.4g} {y + height * n / rows:.4g}h{width:.4g}" for n in range(1, rows))
    return "".join((box, *down, *along))


def dot(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0"
