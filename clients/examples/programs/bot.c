// A bot for any game, which plays at random and needs no JSON parser:
//   cc -o bot bot.c && cardhall tournament run libera cmd:./bot greedy
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  char *line = NULL;
  size_t room = 0;
  while (getline(&line, &room, stdin) > 0) {
    char *next = strstr(line, "\"choices\":");
    if (!next) continue;  // a table's start or end
    *strstr(next, "\"timeLeft\":") = '\0';  // the choices end here

    char *chosen = NULL;
    for (int seen = 1; (next = strstr(next, "\"text\":\"")); seen++) {
      next += strlen("\"text\":\"");
      if (rand() % seen == 0) chosen = next;
    }
    // A choice's text alone stands for its least amount.
    printf("%.*s\n", (int)strcspn(chosen, "\""), chosen);
    fflush(stdout);
  }
  return 0;
}
