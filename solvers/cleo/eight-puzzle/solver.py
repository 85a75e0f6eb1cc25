"""A made-up sample: breadth-first search. It crashes where there is no route."""

import sys
from collections import deque

NEIGHBOURS = ["13", "024", "15", "046", "1357", "248", "37", "468", "57"]

start = sys.argv[1].replace(",", "")
routes, queue = {start: ""}, deque([start])
while (board := queue.popleft()) != "123456780":
    for cell in NEIGHBOURS[board.index("0")]:
        tile = board[int(cell)]
        after = board.replace(tile, "x").replace("0", tile).replace("x", "0")
        if after not in routes:
            routes[after] = f"{routes[board]} {tile}"
            queue.append(after)
print("nodes expanded:", len(routes) - len(queue) - 1)
print("route:", routes[board])
