/* A bot in C, for any game: it plays a legal move at random.
 *
 *   cc -O2 -o random_move examples/bots/random_move.c
 *   playout match connect4 exec:cmd=./random_move mcts:level=1
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The closing quote of the JSON string that opens at `text`. */
static const char *end_of_string(const char *text) {
    for (text++; *text != '"'; text++)
        if (*text == '\\') text++;
    return text;
}

/* Picks one of the strings in the list at `next`, each as likely, and prints it as it came. */
static void move(const char *next) {
    const char *chosen = next;
    int count = 0;
    for (; *next == '"'; next += strspn(next, ", ")) {
        if (rand() % ++count == 0) chosen = next;
        next = end_of_string(next) + 1;
    }
    int length = (int)(end_of_string(chosen) + 1 - chosen);
    printf("{\"stats\": {\"nodes\": %d}}\n", count);
    printf("{\"move\": %.*s}\n", length, chosen);
}

int main(void) {
    const char start[] = "{\"type\": \"start\"", legal[] = "\"legal\": [";
    char *line = NULL, *moves;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        if (strncmp(line, start, strlen(start)) == 0) puts("{\"ready\": true}");
        else if ((moves = strstr(line, legal))) move(moves + strlen(legal));
        fflush(stdout);
    }
    return 0;
}
