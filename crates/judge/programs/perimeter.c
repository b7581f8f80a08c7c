/* An optimal solver for sliding puzzles of up to 9 cells: perimeter search. A breadth-first search
 * from the goal gives the distance of every board within some radius. IDA* from the start uses
 * that as its heuristic, and the radius grows with the work done. Valid C99 and C++98. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Settings for hdu-3567 ---- */
#define WIDTH 3
#define HEIGHT 3
static const int GOAL[] = {1, 2, 3, 4, 5, 6, 7, 8, 0};
#define READS_GOAL 1 /* each start is followed by its goal */
#define COUNTED 1 /* the number of cases comes first */
#define NUMBERED 1 /* answers start with `Case k: ` */
#define SPACED 0 /* an empty line separates answers */
#define PRINTS_LENGTH 1
#define PRINTS_MOVES 1
#define LETTERS "dlru" /* the blank's moves */
#define UNSOLVABLE_TEXT "unsolvable"
#define MAX_MOVES 150 /* a board that needs more gets TOO_LONG_TEXT */
#define TOO_LONG_TEXT "too long"
/* ---- End of settings ---- */

enum { CELLS = WIDTH * HEIGHT, NONE = -1, UNSOLVABLE = -1, TOO_LONG = -2 };
enum { RANKS = 362880 }; /* 9!, of which half can be reached */

typedef struct {
    unsigned char tiles[CELLS]; /* a tile is named by its goal cell */
    unsigned char blank;
} Board;

typedef struct {
    unsigned char moves_plus_one[RANKS]; /* by rank; 0 beyond the radius */
    Board queue[RANKS / 2];
    int expanded, found, radius;
    long searched; /* IDA*'s nodes, over all cases */
} Perimeter;

static char path[MAX_MOVES + 1];

/* The cell that the blank reaches by a move: down, left, right or up. 3 - move undoes it. */
static int neighbour(int cell, int move) {
    if (move == 0) return cell + WIDTH < CELLS ? cell + WIDTH : NONE;
    if (move == 1) return cell % WIDTH > 0 ? cell - 1 : NONE;
    if (move == 2) return cell % WIDTH < WIDTH - 1 ? cell + 1 : NONE;
    return cell >= WIDTH ? cell - WIDTH : NONE;
}

static int distance(int a, int b) {
    return abs(a / WIDTH - b / WIDTH) + abs(a % WIDTH - b % WIDTH);
}

static Board slide(Board board, int target) {
    unsigned char blank_tile = board.tiles[board.blank];
    board.tiles[board.blank] = board.tiles[target];
    board.tiles[target] = blank_tile;
    board.blank = target;
    return board;
}

/* The board's place among all permutations in lexicographic order. */
static int rank(const Board *board) {
    int place = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        place *= CELLS - cell;
        for (int later = cell + 1; later < CELLS; later++)
            place += board->tiles[later] < board->tiles[cell];
    }
    return place;
}

static void add(Perimeter *perimeter, Board board) {
    unsigned char *entry = &perimeter->moves_plus_one[rank(&board)];
    if (*entry) return;
    *entry = perimeter->radius + 1;
    perimeter->queue[perimeter->found++] = board;
}

/* Adds one layer of the breadth-first search. */
static void widen(Perimeter *perimeter) {
    perimeter->radius++;
    for (int end = perimeter->found; perimeter->expanded < end; perimeter->expanded++) {
        Board board = perimeter->queue[perimeter->expanded];
        for (int move = 0; move < 4; move++) {
            int target = neighbour(board.blank, move);
            if (target != NONE) add(perimeter, slide(board, target));
        }
    }
}

/* As tiles are named by their goal cells, goals differ only in where the blank is. */
static Perimeter *perimeter_of(int goal_blank) {
    static Perimeter *perimeters[CELLS];
    if (!perimeters[goal_blank]) {
        Board goal;
        for (int cell = 0; cell < CELLS; cell++) goal.tiles[cell] = cell;
        goal.blank = goal_blank;
        perimeters[goal_blank] = (Perimeter *)calloc(1, sizeof(Perimeter));
        add(perimeters[goal_blank], goal);
    }
    return perimeters[goal_blank];
}

/* Depth-first search for a solution of `bound` moves, of which `depth` are made. Moves are tried
 * in alphabetical order, so the first solution found is the alphabetically first. */
static int search(Perimeter *perimeter, Board board, int last_move, int depth, int bound) {
    int entry = perimeter->moves_plus_one[rank(&board)];
    int estimate = entry ? entry - 1 : perimeter->radius + 1;
    perimeter->searched++;
    if (depth + estimate > bound) return 0;
    if (estimate == 0) return 1;
    for (int move = 0; move < 4; move++) {
        int target = neighbour(board.blank, move);
        if (target == NONE || move == 3 - last_move) continue;
        path[depth] = LETTERS[move];
        if (search(perimeter, slide(board, target), move, depth + 1, bound)) return 1;
    }
    return 0;
}

/* The length of the solution left in `path`, or UNSOLVABLE or TOO_LONG. */
static int solve(const int *start, const int *goal) {
    Board board = {{0}, 0};
    int goal_cell[CELLS], inversions = 0;
    for (int cell = 0; cell < CELLS; cell++) goal_cell[goal[cell]] = cell;
    for (int cell = 0; cell < CELLS; cell++) {
        board.tiles[cell] = goal_cell[start[cell]];
        if (start[cell] == 0) board.blank = cell;
        for (int i = 0; i < cell; i++) inversions += board.tiles[i] > board.tiles[cell];
    }
    /* Each move changes the parity of both terms, and at the goal both are 0. */
    int blank_distance = distance(board.blank, goal_cell[0]);
    if ((inversions + blank_distance) % 2 == 1) return UNSOLVABLE;

    Perimeter *perimeter = perimeter_of(goal_cell[0]);
    for (int bound = blank_distance; bound <= MAX_MOVES; bound += 2) {
        if (search(perimeter, board, NONE, 0, bound)) return bound;
        /* Both searches get about the same work. */
        while (perimeter->searched > 2L * perimeter->found &&
               perimeter->expanded < perimeter->found)
            widen(perimeter);
    }
    return TOO_LONG;
}

/* Reads a board, and says whether there was one. On small boards a tile is one character. */
static int read_board(int *tiles) {
    int seen[CELLS] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        char word[8];
        if (scanf("%*[^0-9xX]") == EOF) return 0;
        if (scanf(CELLS > 10 ? "%7[0-9xX]" : "%1[0-9xX]", word) != 1) return 0;
        tiles[cell] = atoi(word); /* `x` gives 0, the blank */
        if (tiles[cell] >= CELLS || seen[tiles[cell]]++) {
            fputs("a board must hold each tile once\n", stderr);
            exit(1);
        }
    }
    return 1;
}

int main(void) {
    int count = 0, start[CELLS], goal[CELLS];
    memcpy(goal, GOAL, sizeof goal);
    if (COUNTED && scanf("%d", &count) != 1) return 1;
    for (int number = 1; !COUNTED || number <= count; number++) {
        if (!read_board(start) || (READS_GOAL && !read_board(goal))) break;
        int length = solve(start, goal);
        if (SPACED && number > 1) puts("");
        if (NUMBERED) printf("Case %d: ", number);
        if (length < 0) puts(length == UNSOLVABLE ? UNSOLVABLE_TEXT : TOO_LONG_TEXT);
        if (length >= 0 && PRINTS_LENGTH) printf("%d\n", length);
        if (length >= 0 && PRINTS_MOVES) printf("%.*s\n", length, path);
    }
    return 0;
}
