/* A made-up sample solver: fifteen bfs|dfs ORDER BOARD SOLUTION STATS */
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { DEPTH_LIMIT = 3, MOST_CELLS = 16, MOST_MOVES = 24, MOST_NODES = 20000 };

typedef struct {
    char cells[MOST_CELLS], route[MOST_MOVES + 1];
    int blank, depth;
} Node;

static int rows, columns, visited = 1, processed, deepest;
static const char *order;
static Node queue[MOST_NODES], found = {.depth = -1};

static int is_goal(const Node *node) {
    for (int at = 0; at < rows * columns - 1; at++)
        if (node->cells[at] != at + 1) return 0;
    found = *node;
    return 1;
}

/* Moves the blank, unless that leaves the board or undoes the last move. */
static int move(const Node *node, char way, Node *child) {
    int row = node->blank / columns + (way == 'D') - (way == 'U');
    int column = node->blank % columns + (way == 'R') - (way == 'L');
    char back = way == 'U' ? 'D' : way == 'D' ? 'U' : way == 'L' ? 'R' : 'L';
    if (row < 0 || row >= rows || column < 0 || column >= columns) return 0;
    if (node->depth > 0 && node->route[node->depth - 1] == back) return 0;
    *child = *node;
    child->blank = row * columns + column;
    child->cells[node->blank] = node->cells[child->blank];
    child->cells[child->blank] = 0;
    child->route[child->depth++] = way;
    if (child->depth > deepest) deepest = child->depth;
    return 1;
}

static void breadth_first(void) {
    for (; visited + 4 <= MOST_NODES && !is_goal(&queue[processed]); processed++) {
        for (const char *way = order; *way; way++) {
            if (!move(&queue[processed], *way, &queue[visited])) continue;
            int same = 0;
            while (memcmp(queue[same].cells, queue[visited].cells, MOST_CELLS)) same++;
            if (same == visited) visited++;
        }
    }
}

static int depth_first(const Node *node) {
    if (is_goal(node)) return 1;
    if (node->depth == DEPTH_LIMIT) return 0;
    processed++;
    for (const char *way = order; *way; way++) {
        Node child;
        if (!move(node, *way, &child)) continue;
        visited++;
        if (depth_first(&child)) return 1;
    }
    return 0;
}

int main(int argc, char **argv) {
    FILE *board = argc == 6 ? fopen(argv[3], "r") : NULL;
    if (!board || fscanf(board, "%d %d", &rows, &columns) != 2 || rows * columns > MOST_CELLS) return 2;
    for (int at = 0, tile; at < rows * columns && fscanf(board, "%d", &tile) == 1; at++) {
        queue[0].cells[at] = (char)tile;
        if (tile == 0) queue[0].blank = at;
    }
    order = argv[2];
    if (strcmp(argv[1], "bfs") == 0)
        breadth_first();
    else
        depth_first(&queue[0]);

    FILE *solution = fopen(argv[4], "w"), *stats = fopen(argv[5], "w");
    if (!solution || !stats) return 2;
    fprintf(solution, "%d\n%s", found.depth, found.route);
    fprintf(stats, "%d\n%d\n%d\n%d\n", found.depth, visited, processed, deepest);
    fprintf(stats, "%.3f\n", 1000.0 * (double)clock() / CLOCKS_PER_SEC);
    return 0;
}
