"""Small pictures that any game may use, as SVG paths on a square. An inner outline is a hole."""

ICON_SIZE = 24


def _disc(x: float, y: float, radius: float) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"
    )


ICONS = {
    "anvil": "M1 6h21v3q-5 1-6 4v3l3 3v2H6v-2l3-3v-3Q3 12 1 6z",
    "arrow": "M2 9h11V3l10 9-10 9v-6H2z",
    "axe": "M11 1h2v4q4 0 7-3q4 7 0 14q-3-4-7-4v11h-2V12q-4 0-7 4Q0 9 4 2q3 3 7 3z",
    "banner": "M3 1h2v22H3zM6 3h16l-5 5.5 5 5.5H6z",
    "bolt": "M15 1L4 14h6L8 23l12-14h-7z",
    "burst": "M12 1l2 6 6-3-3 6 6 2-6 2 3 6-6-3-2 6-2-6-6 3 3-6-6-2 6-2-3-6 6 3z",
    "cards": "M9 2h12v17H9zM7.5 5v15.5H16L6 23 2 6z",
    "castle": "M2 22V4h2v2h2V4h2v7h2V9h1V2l5 2-4 1.5V9h2v2h2V4h2v2h2V4h2v18h-7v-4a3 3 0 0 0-6 0v4z",
    "coin": _disc(12, 12, 10.5) + _disc(12, 12, 8) + "M12 6l4 6-4 6-4-6z",
    "cross": "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z",
    "crown": "M2 6l5 6 5-9 5 9 5-6-2 12H4zM4 19.5h16V22H4z",
    "eye": "M0 12Q12-2 24 12Q12 26 0 12z" + _disc(12, 12, 5) + _disc(12, 12, 2.5),
    "fangs": "M2 4q10 5 20 0l-2 8-3 10-2-11H9L7 22 4 12z",
    "flame": "M12 1q1 5 5 8q4 4 3 8q-1 6-8 6t-8-6q0-4 3-7q0 3 2 3q-1-7 3-12zM12 13q-4 4-3 6t3 2t3-2t-3-6z",
    "flask": "M8 1h8v2h-1v6l6 10q1 4-3 4H6q-4 0-3-4L9 9V3H8zM11 4v6l-2.5 4h7L13 10V4z",
    "gem": "M6 3h12l5 7-11 12L1 10zM7.5 5.5L5 9h6V5.5z",
    "hammer": "M12 0l12 12-6 6L6 6zM9.8 11.3l2.9 2.9L3.4 23.5L.5 20.6z",
    "heart": "M12 22Q1 14 1 8q0-5 5.5-5Q10 3 12 7q2-4 5.5-4Q23 3 23 8q0 6-11 14z",
    "helm": "M3 22V11q0-9 9-10q9 1 9 10v11l-7-3v-5l5-1v-3l-6 1v5h-2v-5l-6-1v3l5 1v5z",
    "hourglass": "M4 1h16v3q0 5-6 8q6 3 6 8v3H4v-3q0-5 6-8q-6-3-6-8zM7 4q0 2 2 3.5h6Q17 6 17 4z",
    "leaf": "M22 2q1 18-13 17l-2-1-3 5-2-1 4-5Q1 3 22 2zM17 7q-6 3-9 9l1 .5q3-6 8-9.5z",
    "moon": "M14 1a11 11 0 1 0 9 15A9.5 9.5 0 0 1 14 1z",
    "peak": "M0 21L9 4l5 9 3-4 7 12zM9 8l-2.5 5L9 12l2.5 1z",
    "scroll": "M6 2h16v5h-3v15H2v-5h4zM9 7v1.5h7V7zM9 11v1.5h7V11zM9 15v1.5h5V15z",
    "shield": "M12 1l10 3q1 14-10 19Q1 18 2 4zM12 4.5v15q7-4 7-13z",
    "skull": "M12 1q10 0 10 10q0 4-4 6v5H6v-5q-4-2-4-6Q2 1 12 1zM12 14l-1.5 3h3z"
    + _disc(8, 11, 2.5)
    + _disc(16, 11, 2.5),
    "spark": "M12 0q1 11 12 12q-11 1-12 12q-1-11-12-12q11-1 12-12z",
    "star": "M12 1l3 8h8.5l-6.8 5.3L19 23l-7-5-7 5 2.3-8.7L.5 9H9z",
    "sword": "M23 1l-1 6-10 9 2 3-2 1.5-3.5-3L4 22l-2-2 4.5-4.5-3-3.5L5 10l3 2 9-10z",
    "target": _disc(12, 12, 11) + _disc(12, 12, 8.5) + _disc(12, 12, 6) + _disc(12, 12, 3),
    "tower": "M5 2h3v3h2.5V2h3v3H16V2h3v7l-2 2 1 12H6l1-12-2-2zM10.5 12v5h3v-5L12 10.5z",
    "tree": "M12 1l6 8h-3l6 9h-7.5v5h-3v-5H3l6-9H6z",
    "wing": "M1 20Q4 4 23 2q-1 5-7 7l4 .5q-2 4-8 4.5l4 1q-4 4-11 3z",
    "wrench": "M17 1l-3 5 4 4 5-3q1 8-8 7l-9 9-5-5 9-9q-1-8 7-8z",
}
