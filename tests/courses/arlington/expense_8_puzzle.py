"""A made-up sample solver: python3 expense_8_puzzle.py START GOAL bfs|a*"""

import heapq
import sys

# The way that a tile slides, and where it lies from the blank.
SLIDES = [("Up", 1, 0), ("Down", -1, 0), ("Left", 0, 1), ("Right", 0, -1)]


def read(path):
    with open(path) as file:
        return tuple(map(int, file.read().split()[:9]))


def children(board):
    blank = board.index(0)
    for way, down, right in SLIDES:
        row, column = blank // 3 + down, blank % 3 + right
        if 0 <= row < 3 and 0 <= column < 3:
            cells, tile = list(board), board[row * 3 + column]
            cells[blank], cells[row * 3 + column] = tile, 0
            yield tile, way, tuple(cells)


def estimate(board):
    homes = ((at, tile, goal.index(tile)) for at, tile in enumerate(board))
    return sum(tile * (abs(at // 3 - home // 3) + abs(at % 3 - home % 3)) for at, tile, home in homes)


start, goal, method = read(sys.argv[1]), read(sys.argv[2]), sys.argv[3]
fringe, closed = [(0, 0, start, 0, [])], set()
popped, generated, largest = 0, 1, 1
while True:
    _, _, board, cost, steps = heapq.heappop(fringe)
    popped += 1
    if board == goal:
        break
    if board not in closed:
        closed.add(board)
        for tile, way, child in children(board):
            generated += 1
            rank = len(steps) if method == "bfs" else cost + tile + estimate(child)
            heapq.heappush(fringe, (rank, generated, child, cost + tile, [*steps, f"Move {tile} {way}"]))
        largest = max(largest, len(fringe))

print("Nodes Popped:", popped)
print("Nodes Expanded:", len(closed))
print("Nodes Generated:", generated)
print("Max Fringe Size:", largest)
print(f"Solution Found at depth {len(steps)} with cost of {cost}.")
print("Steps:")
for step in steps:
    print(f"\t{step}")
