"""The peer for counting layers: a plain breadth-first search of the 3x3."""

Board = tuple[int, ...]

NEIGHBOURS = [
    [other for other in range(9) if abs(cell // 3 - other // 3) + abs(cell % 3 - other % 3) == 1] for cell in range(9)
]


def layers(start: Board) -> list[int]:
    seen, layer, sizes = {start}, [start], []
    while layer:
        sizes.append(len(layer))
        following = []
        for board in layer:
            blank = board.index(0)
            for cell in NEIGHBOURS[blank]:
                cells = list(board)
                cells[blank], cells[cell] = cells[cell], 0
                after = tuple(cells)
                if after not in seen:
                    seen.add(after)
                    following.append(after)
        layer = following
    return sizes


if __name__ == "__main__":
    print(layers((1, 2, 3, 4, 5, 6, 7, 8, 0)))
