"""A made-up sample: it lets the blank leave one row's end for the next row's start."""

import sys
from collections import deque

start = sys.argv[1].replace(",", "")
routes, queue = {start: []}, deque([start])
while queue and "123456780" not in routes:
    board = queue.popleft()
    blank = board.index("0")
    for way, step in (("up", -3), ("down", 3), ("left", -1), ("right", 1)):
        if 0 <= blank + step < 9:
            tile = board[blank + step]
            after = board.translate(str.maketrans("0" + tile, tile + "0"))
            if after not in routes:
                routes[after] = routes[board] + [way]
                queue.append(after)
print(*routes.get("123456780", ["no solution"]))
