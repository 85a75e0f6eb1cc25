/* A made-up sample solver, which asks for its board and its search. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { UNIFORM = 1, MISPLACED, MANHATTAN, MOST_NODES = 20000 };

typedef struct {
    int cells[9], g, h, is_expanded;
} Node;

static Node nodes[MOST_NODES] = {{.cells = {1, 2, 0, 4, 5, 3, 7, 8, 6}}};
static int count = 1;

static int read_number(void) {
    int number;
    if (scanf("%d", &number) != 1) exit(2);
    return number;
}

static int distance(int from, int to) { return abs(from / 3 - to / 3) + abs(from % 3 - to % 3); }

static int estimate(const Node *node, int algorithm) {
    int sum = 0;
    for (int at = 0; at < 9; at++) {
        int away = node->cells[at] ? distance(at, node->cells[at] - 1) : 0;
        sum += algorithm == MANHATTAN ? away : algorithm == MISPLACED && away > 0;
    }
    return sum;
}

static Node *best_open(void) {
    Node *best = NULL;
    for (Node *node = nodes; node < nodes + count; node++)
        if (!node->is_expanded && (!best || node->g + node->h < best->g + best->h)) best = node;
    return best;
}

static void expand(Node *node, int algorithm) {
    int blank = 0;
    while (node->cells[blank]) blank++;
    node->is_expanded = 1;
    for (int at = 0; at < 9; at++) {
        if (distance(at, blank) != 1) continue;
        Node child = {.g = node->g + 1};
        memcpy(child.cells, node->cells, sizeof child.cells);
        child.cells[blank] = child.cells[at];
        child.cells[at] = 0;
        child.h = estimate(&child, algorithm);
        int same = 0;
        while (same < count && memcmp(nodes[same].cells, child.cells, sizeof child.cells)) same++;
        if (same == count) nodes[count++] = child;
        if (child.g < nodes[same].g) nodes[same] = child;
    }
}

int main(void) {
    puts("Welcome to a made-up 8-puzzle solver.");
    puts("Type \"1\" to use a default puzzle, or \"2\" to enter your own puzzle.");
    if (read_number() == 2) {
        puts("Enter your puzzle, with a 0 for the blank.");
        for (int at = 0; at < 9; at++) {
            if (at % 3 == 0) printf("Enter row %d, with spaces between the numbers: ", at / 3 + 1);
            nodes[0].cells[at] = read_number();
        }
    }
    puts("\nEnter your choice of algorithm\n1. Uniform cost search");
    puts("2. A* with the misplaced tile heuristic\n3. A* with the Manhattan distance heuristic\n");
    int algorithm = read_number(), expanded = 0, largest = 1;
    nodes[0].h = estimate(nodes, algorithm);

    Node *node;
    for (; (node = best_open()) && estimate(node, MISPLACED) > 0 && count + 4 <= MOST_NODES; expanded++) {
        printf("The best state to expand with g(n) = %d and h(n) = %d is...\n", node->g, node->h);
        for (int at = 0; at < 9; at++) printf(at % 3 == 2 ? "%d\n" : "%d ", node->cells[at]);
        puts("Expanding this node...\n");
        expand(node, algorithm);
        if (count - expanded - 1 > largest) largest = count - expanded - 1;
    }
    if (!node || estimate(node, MISPLACED) > 0) return puts("I gave up."), 1;
    puts("Goal!!!\n");
    printf("To solve this problem the search algorithm expanded a total of %d nodes.\n", expanded);
    printf("The maximum number of nodes in the queue at any one time was %d.\n", largest);
    printf("The depth of the goal node was %d.\n", node->g);
    return 0;
}
