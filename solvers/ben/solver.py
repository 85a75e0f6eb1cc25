"""A made-up sample: A*. It triples its estimate, so some routes are too long."""

import heapq
import sys

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def estimate(board):
    homes = ((cell, tile - 1) for cell, tile in enumerate(board) if tile)
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in homes)


def successors(board):
    blank = board.index(0)
    for way, step in (("up", -3), ("down", 3), ("left", -1), ("right", 1)):
        cell = blank + step
        if 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3):
            after = list(board)
            after[blank], after[cell] = after[cell], 0
            yield way, tuple(after)


def is_solvable(board):
    tiles = [tile for tile in board if tile]
    return sum(a > b for at, a in enumerate(tiles) for b in tiles[at:]) % 2 == 0


def solve(start):
    frontier, done = [(0, start, [])], set()
    while True:
        _, board, route = heapq.heappop(frontier)
        if board == GOAL:
            return route, len(done)
        if board not in done:
            done.add(board)
            for way, after in successors(board):
                cost = len(route) + 1 + 3 * estimate(after)
                heapq.heappush(frontier, (cost, after, route + [way]))


start = tuple(map(int, sys.argv[1].split(",")))
if is_solvable(start):
    route, expanded = solve(start)
    print("nodes expanded:", expanded)
    print("route:", *route)
else:
    print("no solution")
