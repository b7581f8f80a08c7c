/* IDA* with additive pattern databases. Tiles are named by their goal cells.
 * It starts with small patterns, and builds tables for larger ones once the
 * nodes spent would have paid for them. Valid C99 and C++98. */
#include <stdio.h>
#include <stdlib.h>

/* Cells with the same letter are a pattern. The search moves up a rung once it has
 * expanded `nodes` there; the last rung has 0, for no limit. */
typedef struct {
    const char *partition;
    int views; /* 2 if the mirror image is looked up too */
    long nodes;
} Rung;

/* PROBLEM */

#define CELLS (WIDTH * HEIGHT)
#define SYMMETRIES (WIDTH == HEIGHT ? 8 : 4)
#define ALLOCATE(type, count) ((type *)calloc((count), sizeof(type)))
#define BIT(words, index) ((words)[(index) >> 5] >> ((index) & 31) & 1)

/* ---- The board ---- */

/* Moves are the blank's. They sort by letter, and 3 - move undoes a move. */
enum { DOWN, LEFT, RIGHT, UP };
enum { OFF_BOARD = -1, LINKS = 2 * CELLS, TRANSPOSE = 4 };

static int neighbour[CELLS][4], legal_moves[CELLS];

static void find_neighbours(void) {
    for (int cell = 0; cell < CELLS; cell++) {
        neighbour[cell][DOWN] = cell + WIDTH < CELLS ? cell + WIDTH : OFF_BOARD;
        neighbour[cell][LEFT] = cell % WIDTH > 0 ? cell - 1 : OFF_BOARD;
        neighbour[cell][RIGHT] = cell % WIDTH + 1 < WIDTH ? cell + 1 : OFF_BOARD;
        neighbour[cell][UP] = cell >= WIDTH ? cell - WIDTH : OFF_BOARD;
        for (int move = 0; move < 4; move++)
            legal_moves[cell] |= (neighbour[cell][move] != OFF_BOARD) << move;
    }
}

/* Numbers the border between two neighbouring cells. */
static int link_between(int a, int b) { return 2 * (a < b ? a : b) + (abs(a - b) == WIDTH); }

static int distance(int a, int b) {
    return abs(a / WIDTH - b / WIDTH) + abs(a % WIDTH - b % WIDTH);
}

/* A symmetry's bits flip the columns, flip the rows and, on a square, transpose. */
static int reflect(int symmetry, int cell) {
    int x = symmetry & 1 ? WIDTH - 1 - cell % WIDTH : cell % WIDTH;
    int y = symmetry & 2 ? HEIGHT - 1 - cell / WIDTH : cell / WIDTH;
    return symmetry & TRANSPOSE ? x * WIDTH + y : y * WIDTH + x;
}

static int count_bits(unsigned bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

/* The free cells that the blank reaches from `cell`. */
static unsigned flood(unsigned taken, int cell) {
    const unsigned all = (1u << CELLS) - 1, left_edge = all / ((1u << WIDTH) - 1);
    unsigned region = 0, grown = 1u << cell;
    while (grown != region) {
        region = grown;
        grown |= (region << 1 & ~left_edge) | (region & ~left_edge) >> 1;
        grown = (grown | region << WIDTH | region >> WIDTH) & all & ~taken;
    }
    return region;
}

/* ---- Placements of a pattern ----
 * A placement is a row (the cells taken, and the blank's region among the rest)
 * and an order (the rank of the pattern's tiles, read cell by cell). */

typedef struct {
    unsigned short row;
    unsigned short shift; /* 8 * from + to, in places of the order; 0 if it stays */
} Edge;

typedef struct {
    unsigned short taken, region;
    unsigned char degree, links[LINKS]; /* the borders that a tile can cross */
} Row;

typedef struct {
    int row_count, words; /* a row's orders are `words` words of bits */
    Row *rows;
    Edge (*edges)[LINKS];
    unsigned short *shifted[64]; /* by shift: the order that each order becomes */
    unsigned **tables;           /* by goal row, once built */
} Graph;

static Graph graphs[9]; /* by the number of tiles */
static unsigned short first_row[1 << CELLS];

static int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

static int row_of(const Graph *graph, unsigned taken, int free_cell) {
    int row = first_row[taken];
    while (!(graph->rows[row].region >> free_cell & 1)) row++;
    return row;
}

static void list_rows(Graph *graph, int tiles) {
    graph->rows = ALLOCATE(Row, 1 << CELLS);
    for (unsigned taken = (1u << tiles) - 1; taken < 1u << CELLS;) {
        unsigned seen = taken;
        first_row[taken] = graph->row_count;
        while (seen + 1 < 1u << CELLS) {
            Row *row = &graph->rows[graph->row_count++];
            row->taken = taken;
            seen |= row->region = flood(taken, count_bits(seen & ~(seen + 1)));
        }
        /* The next larger set of as many cells. */
        unsigned lowest = taken & (0 - taken), carried = taken + lowest;
        taken = carried | (taken ^ carried) / lowest >> 2;
    }
}

static void list_edges(Graph *graph) {
    graph->edges = (Edge(*)[LINKS])ALLOCATE(Edge, graph->row_count * LINKS);
    for (int index = 0; index < graph->row_count; index++) {
        Row *row = &graph->rows[index];
        for (unsigned rest = row->taken; rest; rest &= rest - 1) {
            int cell = count_bits(~rest & (rest - 1)), from = count_bits(row->taken ^ rest);
            for (int move = 0; move < 4; move++) {
                int target = neighbour[cell][move];
                if (target == OFF_BOARD || !(row->region >> target & 1)) continue;
                unsigned taken = row->taken ^ 1u << cell ^ 1u << target;
                int to = count_bits(taken & ((1u << target) - 1));
                int link = row->links[row->degree++] = link_between(cell, target);
                graph->edges[index][link].row = row_of(graph, taken, cell);
                graph->edges[index][link].shift = from == to ? 0 : 8 * from + to;
            }
        }
    }
}

/* Swapping two neighbouring places changes just two digits of a factorial-base rank. */
static unsigned short *swap_places(int tiles, int place) {
    int base = tiles - place, unit = factorial(base - 2), count = factorial(tiles), order = 0;
    unsigned short *swapped = ALLOCATE(unsigned short, count);
    while (order < count) {
        int start = order;
        for (int a = 0; a < base; a++)
            for (int b = 0; b < base - 1; b++) {
                int digits = a > b ? b * (base - 1) + a - 1 : (b + 1) * (base - 1) + a;
                for (int low = 0; low < unit; low++) swapped[order++] = start + digits * unit + low;
            }
    }
    return swapped;
}

/* A vertical move carries a tile past at most WIDTH - 1 others. */
static void list_shifts(Graph *graph, int tiles) {
    unsigned short **shifted = graph->shifted;
    const int count = factorial(tiles);
    shifted[0] = ALLOCATE(unsigned short, count);
    for (int order = 0; order < count; order++) shifted[0][order] = order;
    for (int span = 1; span < WIDTH; span++)
        for (int low = 0, high = span; high < tiles; low++, high++) {
            if (span == 1) {
                shifted[8 * low + high] = shifted[8 * high + low] = swap_places(tiles, low);
                continue;
            }
            const unsigned short *most = shifted[8 * low + high - 1];
            const unsigned short *last = shifted[8 * (high - 1) + high];
            unsigned short *there = ALLOCATE(unsigned short, count);
            unsigned short *back = ALLOCATE(unsigned short, count);
            for (int order = 0; order < count; order++)
                back[there[order] = last[most[order]]] = order;
            shifted[8 * low + high] = there;
            shifted[8 * high + low] = back;
        }
}

static Graph *graph_of(int tiles) {
    Graph *graph = &graphs[tiles];
    if (graph->rows) return graph;
    graph->words = (factorial(tiles) + 31) / 32;
    list_rows(graph, tiles);
    list_edges(graph);
    list_shifts(graph, tiles);
    graph->tables = ALLOCATE(unsigned *, graph->row_count);
    return graph;
}

/* ---- Tables ----
 * A move changes a pattern's distance by exactly 1, so a table keeps only bit 1 of it. */

static int lowest_bit(unsigned bits) {
    static const unsigned char de_bruijn[32] = {
        0,  1,  28, 2,  29, 14, 24, 3, 30, 22, 20, 15, 25, 17, 4,  8,
        31, 27, 13, 23, 21, 19, 16, 7, 26, 12, 18, 6,  11, 5,  10, 9};
    return de_bruijn[(bits & (0 - bits)) * 0x077cb531 >> 27];
}

/* Marks the neighbours of one row's placements, and the rows that they are in. */
static void spread(const Graph *graph, int row, unsigned *marks, char *touched) {
    static unsigned short orders[40320];
    const int words = graph->words;
    const unsigned *source = marks + row * words;
    int count = 0;
    for (int word = 0; word < words; word++)
        for (unsigned bits = source[word]; bits; bits &= bits - 1)
            orders[count++] = 32 * word + lowest_bit(bits);
    for (int i = 0; i < graph->rows[row].degree; i++) {
        Edge edge = graph->edges[row][graph->rows[row].links[i]];
        const unsigned short *shifted = graph->shifted[edge.shift];
        unsigned *target = marks + edge.row * words;
        touched[edge.row] = 1;
        if (edge.shift == 0)
            for (int word = 0; word < words; word++) target[word] |= source[word];
        else
            for (int j = 0; j < count; j++)
                target[shifted[orders[j]] / 32u] |= 1u << shifted[orders[j]] % 32u;
    }
}

/* Breadth-first search from the goal. Odd and even depths lie in different rows,
 * so one array holds both the layer being read and the one being written. */
static unsigned *build_table(const Graph *graph, int goal_row) {
    const int rows = graph->row_count, words = graph->words;
    unsigned *table = ALLOCATE(unsigned, rows * words);
    unsigned *seen = ALLOCATE(unsigned, 2 * rows * words), *marks = seen + rows * words;
    char *touched = ALLOCATE(char, 2 * rows);
    marks[goal_row * words] = touched[goal_row] = 1;
    for (int depth = 0, growing = 1; growing; depth++) {
        char *now = touched + depth % 2 * rows, *next = touched + (depth + 1) % 2 * rows;
        growing = 0;
        for (int row = 0; row < rows; row++) {
            if (!now[row]) continue;
            unsigned fresh = now[row] = 0;
            for (int word = row * words; word < (row + 1) * words; word++) {
                fresh |= marks[word] &= ~seen[word];
                seen[word] |= marks[word];
                if (depth & 2) table[word] |= marks[word];
            }
            if (!fresh) continue;
            spread(graph, row, marks, next);
            growing = 1;
        }
    }
    free(seen);
    free(touched);
    return table;
}

/* ---- Estimates ---- */

typedef struct {
    unsigned short row, order, moves; /* `moves` is how many its tiles need at least */
} Placement;

typedef struct {
    Edge (*edges)[LINKS];
    unsigned short **shifted;
    const unsigned *table;
    int words, group;
    unsigned char link[CELLS][4]; /* by the blank's cell and move, as the table sees it */
} Pattern;

/* The case being solved: the goal cell of whatever stands on each cell. */
static int board[CELLS], blank, blank_home;

/* The board has up to two views: a partition of the tiles into groups, and its mirror image. */
enum { VIEWS = 2, GROUPS = 4 };

static Pattern patterns[VIEWS][CELLS]; /* by tile */

static inline Placement follow(const Pattern *pattern, const Placement *from, int link) {
    Edge edge = pattern->edges[from->row][link];
    unsigned order = pattern->shifted[edge.shift][from->order], fewer = from->moves - 1;
    unsigned uphill = BIT(pattern->table + edge.row * pattern->words, order) ^ (fewer >> 1 & 1);
    Placement to = {edge.row, (unsigned short)order, (unsigned short)(fewer + 2 * uphill)};
    return to;
}

/* A placement's distance, from that distance modulo 4, by walking downhill. */
static int walk_home(const Pattern *pattern, const Row *rows, Placement at, int goal_row) {
    int moves = 0;
    for (at.moves += 256; at.row != goal_row || at.order != 0; moves++) {
        const unsigned char *link = rows[at.row].links;
        while (follow(pattern, &at, *link).moves > at.moves) link++;
        at = follow(pattern, &at, *link);
    }
    return moves;
}

static unsigned reflect_set(int symmetry, unsigned cells) {
    unsigned image = 0;
    for (int cell = 0; cell < CELLS; cell++)
        image |= (cells >> cell & 1) << reflect(symmetry, cell);
    return image;
}

/* Finds the tiles of the pattern whose goal is `goal_row` on the reflected board. */
static Placement locate(const Pattern *pattern, const Graph *graph, int goal_row, int symmetry) {
    int image[CELLS], manhattan = 0, order = 0;
    unsigned taken = 0, unread = graph->rows[goal_row].taken;
    for (int cell = 0; cell < CELLS; cell++)
        image[reflect(symmetry, cell)] = reflect(symmetry, board[cell]);
    for (int cell = 0; cell < CELLS; cell++) {
        if (!(unread >> image[cell] & 1)) continue;
        order = order * count_bits(unread) + count_bits(unread & ((1u << image[cell]) - 1));
        unread ^= 1u << image[cell];
        taken |= 1u << cell;
        manhattan += distance(cell, image[cell]);
    }
    Placement at;
    at.row = row_of(graph, taken, reflect(symmetry, blank));
    at.order = order;
    at.moves = manhattan % 2 + 2 * BIT(pattern->table + at.row * graph->words, order);
    at.moves = walk_home(pattern, graph->rows, at, goal_row);
    return at;
}

/* Sets up the pattern of `tiles`. Patterns that are reflections of each other share a table. */
static Placement place(Pattern *pattern, unsigned tiles) {
    Graph *graph = graph_of(count_bits(tiles));
    int symmetry = 0, goal_row = graph->row_count;
    for (int other = 0; other < SYMMETRIES; other++) {
        int row = row_of(graph, reflect_set(other, tiles), reflect(other, blank_home));
        if (row < goal_row) goal_row = row, symmetry = other;
    }
    if (!graph->tables[goal_row]) graph->tables[goal_row] = build_table(graph, goal_row);
    pattern->edges = graph->edges;
    pattern->shifted = graph->shifted;
    pattern->words = graph->words;
    pattern->table = graph->tables[goal_row];
    for (int cell = 0; cell < CELLS; cell++)
        for (int move = 0; move < 4; move++)
            if (legal_moves[cell] >> move & 1)
                pattern->link[cell][move] =
                    link_between(reflect(symmetry, cell), reflect(symmetry, neighbour[cell][move]));
    return locate(pattern, graph, goal_row, symmetry);
}

/* Sets up one view, where cells with the same letter are a group, and returns its estimate. */
static int estimate(int view, const char *partition, Placement *at) {
    int moves = 0, mirror = view ? TRANSPOSE : 0;
    for (int group = 0; group < GROUPS; group++) {
        unsigned tiles = 0;
        for (int tile = 0; tile < CELLS; tile++)
            if (tile != blank_home && partition[reflect(mirror, tile)] == 'a' + group)
                tiles |= 1u << tile;
        if (!tiles) continue;
        Pattern pattern = {NULL, NULL, NULL, 0, group, {{0}}};
        at[group] = place(&pattern, tiles);
        moves += at[group].moves;
        for (int tile = 0; tile < CELLS; tile++)
            if (tiles >> tile & 1) patterns[view][tile] = pattern;
    }
    return moves;
}

/* ---- Search ---- */

enum { EXHAUSTED, SOLVED, OVER_BUDGET };
enum { UNSOLVABLE = -1, TOO_LONG = -2 };

static int rung;   /* of the ladder */
static long spent; /* nodes expanded on this rung, over all cases */
static char path[MAX_MOVES]; /* the solution, last move first */

typedef struct Node {
    Placement at[VIEWS][GROUPS];
    unsigned char board[CELLS], blank, estimate[VIEWS];
    unsigned short recent; /* the last five moves, each an octal digit: 4 + move, or 0 for none */
    const struct Node *parent;
} Node;

typedef struct {
    const Node *parent;
    Placement at[VIEWS];
    unsigned char move, tile, estimate[VIEWS];
} Child;

/* Nodes are expanded BATCH at a time in loops without branches, so that table reads overlap. */
enum { BATCH = 64, HISTORIES = 1 << 15 };

static Child children[4 * BATCH], *kept[4 * BATCH];
static unsigned char pointless_moves[HISTORIES];

/* Undoing a move is pointless. So is going six moves round a square of four cells when
 * the other way round, which has the same effect, sorts first. */
static void find_pointless_moves(void) {
    for (int recent = 0; recent < HISTORIES; recent++)
        if (recent & 4) pointless_moves[recent] = 1 << (3 - recent % 4);
    for (int a = 0; a < 4; a++)
        for (int b = 0; b < a; b++) {
            int round = 044444 | a << 12 | b << 9 | (3 - a) << 6 | (3 - b) << 3 | a;
            if (b != 3 - a) pointless_moves[round] |= 1 << b;
        }
}

static int list_children(const Node *nodes, int count) {
    Child *child = children;
    for (const Node *node = nodes; node < nodes + count; node++) {
        int moves = legal_moves[node->blank] & ~pointless_moves[node->recent];
        child->parent = node, child->move = DOWN, child += moves >> DOWN & 1;
        child->parent = node, child->move = LEFT, child += moves >> LEFT & 1;
        child->parent = node, child->move = RIGHT, child += moves >> RIGHT & 1;
        child->parent = node, child->move = UP, child += moves >> UP & 1;
    }
    for (int i = 0; i < child - children; i++) kept[i] = &children[i];
    return (int)(child - children);
}

/* Keeps the children that `view` allows to finish in `to_go` moves, and counts them. */
static inline int keep_within(int view, int to_go, int count) {
    for (int i = 0; i < count; i++) {
        Child *child = kept[i];
        const Node *parent = child->parent;
        int move = child->move, tile = parent->board[neighbour[parent->blank][move]];
        const Pattern *pattern = &patterns[view][tile];
        const Placement *from = &parent->at[view][pattern->group];
        Placement to = follow(pattern, from, pattern->link[parent->blank][move]);
        child->estimate[view] = parent->estimate[view] - from->moves + to.moves;
        child->at[view] = to;
        child->tile = tile;
    }
    int left = 0;
    for (int i = 0; i < count; i++) {
        Child *child = kept[left] = kept[i];
        left += child->estimate[view] <= to_go;
    }
    return left;
}

static inline void grow(Node *node, const Child *child) {
    const Node *parent = child->parent;
    *node = *parent;
    node->parent = parent;
    node->board[parent->blank] = child->tile;
    node->blank = neighbour[parent->blank][child->move];
    node->recent = (8 * parent->recent + 4 + child->move) & (HISTORIES - 1);
    for (int view = 0; view < LADDER[rung].views; view++) {
        node->at[view][patterns[view][child->tile].group] = child->at[view];
        node->estimate[view] = child->estimate[view];
    }
}

/* Depth first, a batch at a time. Nodes stay in sorted order, so the first solution found
 * is the lexicographically first. */
static int search(const Node *nodes, int count, int to_go) {
    static Node levels[MAX_MOVES + 1][4 * BATCH];
    if (to_go == 0) {
        for (char *letter = path; nodes->parent; nodes = nodes->parent)
            *letter++ = LETTERS[nodes->recent % 4];
        return SOLVED;
    }
    for (int first = 0; first < count; first += BATCH) {
        int batch = count - first < BATCH ? count - first : BATCH;
        if (LADDER[rung].nodes && (spent += batch) > LADDER[rung].nodes) return OVER_BUDGET;
        int left = list_children(nodes + first, batch);
        left = keep_within(0, to_go - 1, left);
        if (LADDER[rung].views > 1) left = keep_within(1, to_go - 1, left);
        for (int i = 0; i < left; i++) grow(&levels[to_go][i], kept[i]);
        int outcome = left ? search(levels[to_go], left, to_go - 1) : EXHAUSTED;
        if (outcome != EXHAUSTED) return outcome;
    }
    return EXHAUSTED;
}

/* The length of the solution left in `path`, or UNSOLVABLE or TOO_LONG. */
static int solve(const int *start, const int *goal) {
    static Node root;
    int home[CELLS], inversions = 0;
    for (int cell = 0; cell < CELLS; cell++) home[goal[cell]] = cell;
    for (int cell = 0; cell < CELLS; cell++) {
        root.board[cell] = board[cell] = home[start[cell]];
        if (start[cell] == 0) root.blank = blank = cell;
        for (int before = 0; before < cell; before++) inversions += board[before] > board[cell];
    }
    blank_home = home[0];
    if ((inversions + distance(blank, blank_home)) % 2) return UNSOLVABLE;

    for (int bound = 0;; rung++, spent = 0) {
        for (int view = 0; view < LADDER[rung].views; view++) {
            root.estimate[view] = estimate(view, LADDER[rung].partition, root.at[view]);
            if (bound < root.estimate[view]) bound = root.estimate[view];
        }
        for (;; bound += 2) {
            if (bound > MAX_MOVES) return TOO_LONG;
            int outcome = search(&root, 1, bound);
            if (outcome == SOLVED) return bound;
            if (outcome == OVER_BUDGET) break;
        }
    }
}

/* ---- Input and output ---- */

/* On small boards a cell is one character, and `x` is a name for the blank. */
static int read_board(int *tiles) {
    for (int cell = 0; cell < CELLS; cell++) {
        char symbol = 0;
        if ((CELLS > 10 ? scanf("%d", &tiles[cell]) : scanf(" %c", &symbol)) != 1) return 0;
        if (CELLS <= 10) tiles[cell] = symbol == 'x' || symbol == 'X' ? 0 : symbol - '0';
    }
    return 1;
}

int main(void) {
    int count = 0, start[CELLS], goal[CELLS] = GOAL;
    find_neighbours();
    find_pointless_moves();
    if (COUNTED && scanf("%d", &count) != 1) return 1;
    for (int number = 1; !COUNTED || number <= count; number++) {
        if (!read_board(start) || (READS_GOAL && !read_board(goal))) break;
        int length = solve(start, goal);
        if (SPACED && number > 1) puts("");
        if (NUMBERED) printf("Case %d: ", number);
        if (length < 0) {
            puts(length == UNSOLVABLE ? UNSOLVABLE_TEXT : TOO_LONG_TEXT);
            continue;
        }
        if (PRINTS_LENGTH) printf("%d\n", length);
        if (PRINTS_MOVES) {
            while (length > 0) putchar(path[--length]);
            puts("");
        }
    }
    return 0;
}
