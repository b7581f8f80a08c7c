/* An optimal solver for sliding puzzles of up to 9 cells: perimeter search. Breadth-first search
 * gives the distance of every board within a radius of the goal, which grows with the work done.
 * IDA* with Manhattan distance finds the way there. Valid C99 and C++98. */
#include <assert.h>
#include <stdint.h>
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

enum { CELLS = WIDTH * HEIGHT, SLOTS = 1 << 16, NONE = -1, UNSOLVABLE = -1, TOO_LONG = -2 };

static int distance[CELLS][CELLS], neighbour[CELLS][4]; /* by move: down, left, right, up */
static char path[MAX_MOVES + 1];
static int flips_rows, flips_columns; /* how the present case is mirrored */

/* Four bits a cell, then the blank's cell. A tile, or the blank, is named by its goal cell. */
typedef uint64_t Board;
static int tile_at(Board board, int cell) { return board >> 4 * cell & 15; }
static int blank_of(Board board) { return board >> 4 * CELLS; }

static inline Board slide(Board board, int target) {
	int blank = blank_of(board);
	Board tiles = tile_at(board, blank) ^ tile_at(board, target), cells = blank ^ target;
	return board ^ tiles << 4 * blank ^ tiles << 4 * target ^ cells << 4 * CELLS;
}

static int mirror(int cell) {
	int x = cell % WIDTH, y = cell / WIDTH;
	return (flips_rows ? HEIGHT - 1 - y : y) * WIDTH + (flips_columns ? WIDTH - 1 - x : x);
}

/* The boards within the radius, in the order found, and a hash table of their indices from 1. */
static Board boards[SLOTS];
static unsigned char moves_plus_one[SLOTS];
static unsigned short slots[SLOTS];
static long next = 1, found, radius, searched; /* `next` to expand; IDA*'s nodes `searched` */

/* The slot with the board's index, or else the empty one for it. Under half are ever in use. */
static inline unsigned short *slot_of(Board board) {
	uint32_t slot = (uint32_t)(board ^ board >> 23) * 0x9e3779b1u >> 16;
	while (slots[slot] && boards[slots[slot]] != board) slot = (slot + 1) % SLOTS;
	return &slots[slot];
}

static inline void add(Board board) {
	unsigned short *slot = slot_of(board);
	if (*slot) return;
	*slot = ++found;
	boards[found] = board;
	moves_plus_one[found] = radius + 1;
}

/* Adds one layer of the breadth-first search. */
static void widen(void) {
	radius++;
	for (long last = found; next <= last; next++)
		for (int move = 0; move < 4; move++) {
			int target = neighbour[blank_of(boards[next])][move];
			if (target != NONE) add(slide(boards[next], target));
		}
}

/* Seeks the alphabetically first solution of `bound` moves, of which `depth` are made. */
static int search(Board board, int last_blank, int manhattan, int depth, int bound) {
	int blank = blank_of(board), to_go = bound - depth;
	searched++;
	/* Within the radius the distance is known. A shorter way would have met a lower bound. */
	if (to_go <= radius && moves_plus_one[*slot_of(board)] != to_go + 1) return 0;
	if (to_go == 0) return 1;
	for (int move = 0; move < 4; move++) {
		int is_flipped = move == 0 || move == 3 ? flips_rows : flips_columns;
		int target = neighbour[blank][is_flipped ? 3 - move : move];
		if (target == NONE || target == last_blank) continue;
		const int *to_home = distance[tile_at(board, target)];
		int estimate = manhattan + to_home[blank] - to_home[target];
		if (estimate >= to_go) continue;
		path[depth] = LETTERS[move];
		if (search(slide(board, target), blank, estimate, depth + 1, bound)) return 1;
	}
	return 0;
}

/* The length of the solution left in `path`, or UNSOLVABLE or TOO_LONG. */
static int solve(const int *start, const int *goal) {
	Board root = 0;
	int goal_cell[CELLS], home = 0, inversions = 0, manhattan = 0;
	while (goal[home] != 0) home++;
	/* Goals share a perimeter if they are mirrored to put the blank in the top left quarter. */
	flips_rows = READS_GOAL && 2 * (home / WIDTH) >= HEIGHT;
	flips_columns = READS_GOAL && 2 * (home % WIDTH) >= WIDTH;
	for (int cell = 0; cell < CELLS; cell++) goal_cell[goal[cell]] = mirror(cell);
	for (int cell = 0; cell < CELLS; cell++) {
		int tile = start[mirror(cell)];
		root |= (Board)goal_cell[tile] << 4 * cell;
		if (tile == 0) root |= (Board)cell << 4 * CELLS;
		if (tile != 0) manhattan += distance[cell][goal_cell[tile]];
		for (int i = 0; i < cell; i++) inversions += tile_at(root, i) > goal_cell[tile];
	}
	/* Each move changes the parity of both terms, and at the goal both are 0. */
	if ((inversions + distance[blank_of(root)][goal_cell[0]]) % 2 == 1) return UNSOLVABLE;
	for (int bound = manhattan; bound <= MAX_MOVES; bound += 2) {
		if (search(root, NONE, manhattan, 0, bound)) return bound;
		if (searched > found && found < SLOTS / 4) widen(); /* to balance the work */
	}
	return TOO_LONG;
}

/* Fills the tables, and adds the goals. With tiles so named, they differ only in the blank. */
static void set_up(void) {
	Board in_order = 0;
	for (int cell = 0; cell < CELLS; cell++) in_order |= (Board)cell << 4 * cell;
	for (int cell = 0; cell < CELLS; cell++) {
		neighbour[cell][0] = cell + WIDTH < CELLS ? cell + WIDTH : NONE;
		neighbour[cell][1] = cell % WIDTH > 0 ? cell - 1 : NONE;
		neighbour[cell][2] = cell % WIDTH < WIDTH - 1 ? cell + 1 : NONE;
		neighbour[cell][3] = cell >= WIDTH ? cell - WIDTH : NONE;
		for (int to = 0; to < CELLS; to++)
			distance[cell][to] = abs(cell / WIDTH - to / WIDTH) + abs(cell % WIDTH - to % WIDTH);
		int is_top_left = 2 * (cell / WIDTH) < HEIGHT && 2 * (cell % WIDTH) < WIDTH;
		if (READS_GOAL ? is_top_left : GOAL[cell] == 0) add(in_order | (Board)cell << 4 * CELLS);
	}
}

/* Reads a board, and says whether there was one. A tile is one character, and `x` is the blank. */
static int read_board(int *tiles) {
	int seen[CELLS] = {0}, count = 0, c;
	while (count < CELLS && (c = getchar()) != EOF) {
		int tile = c == 'x' || c == 'X' ? 0 : c - '0';
		if (tile < 0 || tile > 9) continue;
		if (tile >= CELLS || seen[tile]++) {
			fputs("a board must hold each tile once\n", stderr);
			exit(1);
		}
		tiles[count++] = tile;
	}
	return count == CELLS;
}

int main(void) {
	int count = 0, start[CELLS], goal[CELLS];
	assert(CELLS <= 9 && sizeof GOAL == sizeof goal); /* the settings must fit */
	set_up();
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
