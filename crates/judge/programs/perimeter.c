/* An optimal solver for sliding puzzles of up to 9 cells: perimeter search. Breadth-first search
 * gives the distance of every board within a radius of the goal, which grows with the work done.
 * IDA* with Manhattan distance finds the way there. Valid C99 and C++98. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- Settings for hdu-3567 ---- */
/* Change WIDTH, HEIGHT and GOAL with `fifteen judge emit custom`. */
#define WIDTH 3
#define HEIGHT 3
static const int GOAL[] = {1, 2, 3, 4, 5, 6, 7, 8, 0};
#define READS_GOAL 1 /* each start is followed by its goal */
#define COUNTED 1 /* the number of cases comes first */
#define NUMBERED 1 /* answers start with `Case k: ` */
#define SPACED 0 /* an empty line separates answers */
#define PRINTS_LENGTH 1
#define PRINTS_MOVES 1
#define LETTERS "dlru" /* the blank goes down, left, right, up */
#define UNSOLVABLE_TEXT "unsolvable"
#define MAX_MOVES 150 /* a board that needs more gets TOO_LONG_TEXT */
#define TOO_LONG_TEXT "too long"
/* ---- End of settings ---- */

enum { CELLS = WIDTH * HEIGHT, RANKS = 362880 /* 9! */, NONE = -1, UNSOLVABLE = -1, TOO_LONG = -2 };

typedef struct {
	unsigned char tiles[CELLS], blank; /* a tile is named by its goal cell */
} Board;

/* The boards around one goal. With tiles so named, goals differ only in the blank's cell. */
typedef struct {
	int expanded, found, radius;
	long searched; /* IDA*'s nodes, over all cases */
	unsigned char moves_plus_one[RANKS]; /* by rank; 0 beyond the radius */
	Board queue[RANKS / 2];
} Perimeter;

static Perimeter *perimeters[CELLS], *perimeter; /* by the blank's goal cell; the one in use */
static Board board;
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

/* Moves the blank of `board` to `target`, and returns the change in Manhattan distance. */
static int slide(int target) {
	int blank = board.blank, tile = board.tiles[target];
	board.tiles[target] = board.tiles[blank];
	board.tiles[blank] = tile;
	board.blank = target;
	return distance(blank, tile) - distance(target, tile);
}

/* The entry of `board`, by its rank in the factorial base: a cell's digit counts the smaller tiles
 * still to come. Octal digit t of `smaller_seen` counts the tiles below t that have been passed, so
 * passing a tile adds 1 to each octal digit above its own. */
static unsigned char *entry(void) {
	unsigned rank = 0, smaller_seen = 0;
	for (int cell = 0; cell < CELLS - 1; cell++) {
		int tile = board.tiles[cell];
		rank = rank * (CELLS - cell) + tile - (smaller_seen >> 3 * tile & 7);
		smaller_seen += 0111111110u << 3 * tile;
	}
	return &perimeter->moves_plus_one[rank];
}

static void add_board(void) {
	unsigned char *known = entry();
	if (*known) return;
	*known = perimeter->radius + 1;
	perimeter->queue[perimeter->found++] = board;
}

/* Adds one layer of the breadth-first search. */
static void widen(void) {
	perimeter->radius++;
	for (int end = perimeter->found; perimeter->expanded < end; perimeter->expanded++)
		for (int move = 0; move < 4; move++) {
			board = perimeter->queue[perimeter->expanded];
			if (neighbour(board.blank, move) == NONE) continue;
			slide(neighbour(board.blank, move));
			add_board();
		}
}

/* Depth-first search for a solution of `bound` moves, of which `depth` are made. Moves are tried
 * in alphabetical order, so the first solution found is the alphabetically first. */
static int search(int last_move, int manhattan, int depth, int bound) {
	int blank = board.blank, to_go = bound - depth;
	perimeter->searched++;
	/* Within the radius the distance is known. A shorter way would have met a lower bound. */
	if (to_go <= perimeter->radius && *entry() != to_go + 1) return 0;
	if (to_go == 0) return 1;
	for (int move = 0; move < 4; move++) {
		if (neighbour(blank, move) == NONE || move == 3 - last_move) continue;
		int estimate = manhattan + slide(neighbour(blank, move));
		path[depth] = LETTERS[move];
		if (estimate < to_go && search(move, estimate, depth + 1, bound)) return 1;
		slide(blank);
	}
	return 0;
}

/* The length of the solution left in `path`, or UNSOLVABLE or TOO_LONG. */
static int solve(const int *start, const int *goal) {
	Board root = {{0}, 0};
	int goal_cell[CELLS], inversions = 0, manhattan = 0;
	for (int cell = 0; cell < CELLS; cell++) board.tiles[cell] = goal_cell[goal[cell]] = cell;
	board.blank = goal_cell[0];
	if (!perimeters[board.blank])
		perimeters[board.blank] = (Perimeter *)calloc(1, sizeof(Perimeter));
	perimeter = perimeters[board.blank];
	add_board(); /* the goal */
	for (int cell = 0; cell < CELLS; cell++) {
		root.tiles[cell] = goal_cell[start[cell]];
		if (start[cell] == 0) root.blank = cell;
		if (start[cell] != 0) manhattan += distance(cell, root.tiles[cell]);
		for (int i = 0; i < cell; i++) inversions += root.tiles[i] > root.tiles[cell];
	}
	/* Each move changes the parity of both terms, and at the goal both are 0. */
	if ((inversions + distance(root.blank, goal_cell[0])) % 2 == 1) return UNSOLVABLE;
	for (int bound = manhattan; bound <= MAX_MOVES; bound += 2) {
		board = root;
		if (search(NONE, manhattan, 0, bound)) return bound;
		if (perimeter->searched > 4L * perimeter->found) widen(); /* to balance the work */
	}
	return TOO_LONG;
}

/* Reads a board, and says whether there was one. A tile is one character. */
static int read_board(int *tiles) {
	int seen[CELLS] = {0};
	for (int cell = 0; cell < CELLS; cell++) {
		char word[2];
		if (scanf("%*[^0-9xX]") == EOF || scanf("%1[0-9xX]", word) != 1) return 0;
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
	assert(CELLS <= 9 && sizeof GOAL == sizeof goal); /* the settings must fit */
	if (COUNTED && (scanf("%*[^0-9]") == EOF || scanf("%d", &count) != 1)) return 1;
	for (int number = 1; !COUNTED || number <= count; number++) {
		if (!read_board(start) || (READS_GOAL && !read_board(goal))) break;
		int length = solve(start, READS_GOAL ? goal : GOAL);
		if (SPACED && number > 1) puts("");
		if (NUMBERED) printf("Case %d: ", number);
		if (length < 0) puts(length == UNSOLVABLE ? UNSOLVABLE_TEXT : TOO_LONG_TEXT);
		if (length >= 0 && PRINTS_LENGTH) printf("%d\n", length);
		if (length >= 0 && PRINTS_MOVES) printf("%.*s\n", length, path);
	}
	return 0;
}
