"""A made-up sample solver: python3 driver.py bfs|dfs|ast 1,2,5,3,4,0,6,7,8"""

import heapq
import resource
import sys
import time

GOAL = tuple(range(9))
MOVES = [("Up", -1, 0), ("Down", 1, 0), ("Left", 0, -1), ("Right", 0, 1)]


def children(board):
    blank = board.index(0)
    for name, down, right in MOVES:
        row, column = blank // 3 + down, blank % 3 + right
        if 0 <= row < 3 and 0 <= column < 3:
            cells = list(board)
            cells[blank], cells[row * 3 + column] = cells[row * 3 + column], 0
            yield name, tuple(cells)


def manhattan(board):
    return sum(abs(at // 3 - tile // 3) + abs(at % 3 - tile % 3) for at, tile in enumerate(board) if tile)


def search(method, start):
    frontier, reached = [(0, 0, start)], {start: (0, None, None)}
    queued = expanded = deepest = 0
    while True:
        board = heapq.heappop(frontier)[2]
        if board == GOAL:
            break
        expanded += 1
        depth = reached[board][0] + 1
        for name, child in children(board):
            if child not in reached or (method == "ast" and depth < reached[child][0]):
                reached[child] = (depth, board, name)
                queued, deepest = queued + 1, max(deepest, depth)
                rank = depth + manhattan(child) if method == "ast" else {"bfs": depth, "dfs": -depth}[method]
                heapq.heappush(frontier, (rank, queued, child))
    path = []
    while board != start:
        _, board, name = reached[board]
        path.append(name)
    return path[::-1], expanded, deepest


path, expanded, deepest = search(sys.argv[1], tuple(map(int, sys.argv[2].split(","))))
with open("output.txt", "w") as output:
    print("path_to_goal:", path, file=output)
    print("cost_of_path:", len(path), file=output)
    print("nodes_expanded:", expanded, file=output)
    print("search_depth:", len(path), file=output)
    print("max_search_depth:", deepest, file=output)
    print(f"running_time: {time.process_time():.8f}", file=output)
    print(f"max_ram_usage: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.8f}", file=output)
