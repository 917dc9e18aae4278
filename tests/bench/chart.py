"""The benchmark's bar chart."""

WIDTH, LEFT, LONGEST, BAR, GROUP = 760, 120, 560, 20, 76
OURS, PEER = "#b3401f", "#8a949e"


def chart(measures):
    """`measures` maps a title to each server's microseconds, ours first."""
    height = GROUP * len(measures) + 30
    scale = LONGEST / max(max(costs.values()) for costs in measures.values())
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        "<title>Server CPU time for each move</title>",
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
    ]
    for group, (title, costs) in enumerate(measures.items()):
        top = GROUP * group + 20
        lines.append(f'<text x="{LEFT}" y="{top}" font-weight="bold">{title}</text>')
        for index, (server, cost) in enumerate(costs.items()):
            y, width = top + 7 + (BAR + 2) * index, round(cost * scale)
            colour = PEER if index else OURS
            lines += [
                f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{server}</text>',
                f'<rect x="{LEFT}" y="{y}" width="{width}" height="{BAR}" fill="{colour}"/>',
                f'<text x="{LEFT + width + 6}" y="{y + 15}">{cost:,.0f} µs</text>',
            ]
    caption = "Server CPU time for each move. Shorter is better."
    return "\n".join([*lines, f'<text x="{LEFT}" y="{height - 10}">{caption}</text>', "</svg>\n"])
