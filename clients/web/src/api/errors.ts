// Refusals in the player's words. The server's own messages are for programmers, so they are never shown.
import { CardhallError, type Reason } from "@cardhall/client";
import { t } from "../words/language";

const REFUSALS: [Reason[], string][] = [
  [["UNKNOWN_TABLE"], t("There is no such table. It may have been deleted.")],
  [
    ["UNKNOWN_GAME", "GAME_NOT_INSTALLED"],
    t("This server does not have that game, or that version of its rules."),
  ],
  [["UNKNOWN_BOT"], t("This server does not have that bot.")],
  [["UNKNOWN_PLAYER"], t("That player is no longer here.")],
  [["BAD_OPTION"], t("The game cannot be played with these options. Check them, or reset them.")],
  [["BAD_SEAT_COUNT"], t("The game cannot be played by that many players.")],
  [["BAD_CLOCK"], t("That clock cannot be used at this table.")],
  [["NOT_RATEABLE"], t("A rated match has no bots, and all its players start with the same score.")],
  [["TOO_MANY_TABLES"], t("You have too many tables. Finish or close some of them first.")],

  [["BAD_SEAT"], t("There is no such seat at this table.")],
  [["SEAT_TAKEN"], t("Someone has just taken that seat.")],
  [["SEAT_RESERVED"], t("That seat is kept for someone else.")],
  [["TABLE_FULL"], t("Every seat at this table is taken.")],
  [["TOO_MANY_JOINS"], t("Players have come and gone too often at this table. Open a new one.")],
  [["NOT_INVITED"], t("This table is private. Ask one of its players for the whole invitation link.")],
  [["NO_SPECTATORS"], t("Only its players may see this table.")],
  [["TOO_MANY_WATCHERS"], t("Too many people are watching this table. Try again later.")],
  [["NOT_SEATED"], t("Only the players at this table can do that.")],
  [["CREATOR_ONLY"], t("Only the player who opened this table can close it.")],
  [["NO_REMATCH"], t("This match cannot have a rematch. Open a new table instead.")],
  [["TICKET_HELD"], t("You are already looking for a match of this game, perhaps in another tab.")],
  [["UNKNOWN_TICKET"], t("The search for a match has ended.")],
  [["TOO_MANY_TICKETS"], t("Too many players are waiting for this match. Try again later.")],

  [["TABLE_WAITING"], t("The match has not begun yet.")],
  [["TABLE_STARTED"], t("It is too late for that: the table is no longer waiting for players.")],
  [["TABLE_FINISHED"], t("Play at this table has ended.")],
  [["NOT_YOUR_TURN"], t("It is not your turn.")],
  [["WRONG_TURN"], t("Play has moved on, so that move was not made.")],
  [["TIMED_OUT"], t("Your time for that move ran out.")],
  [["ILLEGAL_MOVE", "MALFORMED_MOVE"], t("The rules do not allow that move.")],
  [["HINTS_OFF"], t("This table has no hints.")],
  [["GAME_FAULT"], t("A fault in the game has stopped this table.")],

  [["CHAT_OFF"], t("This table has no chat.")],
  [["PHRASES_ONLY"], t("Only the set phrases can be said here.")],
  [["SILENCED"], t("Whoever runs this server has turned your chat off.")],
  [["BAD_LINE"], t("That line is empty, or has characters that cannot be shown.")],
  [["TOO_MANY_LINES"], t("The chat at this table is full.")],
  [["TOO_MANY_MUTED"], t("You have muted too many players. Unmute some of them first.")],
  [["TOO_MANY_BLOCKED"], t("You have blocked too many players. Unblock some of them first.")],
  [["BLOCKED"], t("You cannot sit here, since there is a block between you and a player of this table.")],
  [["UNKNOWN_LINE"], t("That line has been deleted.")],
  [["BAD_REPORT"], t("That comment has characters that cannot be shown.")],

  [["MATCH_NOT_OVER"], t("The replay opens when the match is over.")],
  [
    ["BAD_RECORD", "BAD_PACK"],
    t("This record cannot be replayed. It is damaged, too long, or breaks the rules."),
  ],
  [["BOARD_SEALED"], t("Other tables are still playing the same cards. This opens when they have finished.")],

  [["UNKNOWN_TOURNAMENT"], t("There is no such tournament. It may have been deleted.")],
  [["BAD_TOURNAMENT"], t("A tournament cannot be held with these settings.")],
  [["TOO_MANY_TOURNAMENTS"], t("You direct too many tournaments. Finish or cancel one of them first.")],
  [["ORGANISER_ONLY"], t("Only the tournament's director can do that.")],
  [["BAD_CODE"], t("To enter, you need the whole link from the director or from your partner.")],
  [["ENTRIES_CLOSED"], t("The tournament takes no more entries.")],
  [["ENTRY_REFUSED"], t("The director has turned this entry down.")],
  [["TOURNAMENT_FULL"], t("The tournament is full.")],
  [["TEAM_FULL"], t("That pair or team already has all its players.")],
  [["UNKNOWN_ENTRANT"], t("That entry is no longer in the tournament.")],
  [["ENTRANT_INCOMPLETE"], t("An entry lacks a player, or has withdrawn.")],
  [["TOO_FEW_ENTRANTS"], t("There are too few entries to start.")],
  [["TOO_MANY_ENTRANTS"], t("There are too many entries for this kind of tournament.")],
  [["TOO_MANY_BOARDS"], t("The tournament would have too many deals.")],
  [["NOT_STARTED"], t("The tournament has not started yet.")],
  [["WRONG_ROUND"], t("That round cannot start now. The one before it may still be in play.")],
  [["TOURNAMENT_OVER"], t("The tournament is over.")],
  [["BAD_SUBSTITUTE"], t("That player cannot take this seat. They may be in the tournament already.")],
  [["TOO_MANY_SUBSTITUTES"], t("This tournament has had too many substitutes.")],
  [["UNKNOWN_RESULT"], t("There is no such result in this tournament.")],
  [["BAD_CORRECTION"], t("Give whole numbers for all the players, and the same for partners.")],
  [["TOO_MANY_CORRECTIONS"], t("This tournament has had too many corrections.")],

  [["BAD_NAME"], t("That name is empty, or has characters that cannot be shown.")],
  [["TOO_LONG"], t("That is too long.")],
  [["NO_GUESTS"], t("This server takes no guests, so you cannot play on this page.")],
  [["BANNED"], t("Whoever runs this server has banned you.")],
  [["HOST_ONLY", "SCOPE_MISSING"], t("Only whoever runs this server can do that.")],
  [
    ["TOKEN_MISSING", "TOKEN_INVALID", "TOKEN_EXPIRED"],
    t("The server no longer knows you. Reload the page."),
  ],
  [["RATE_LIMITED"], t("That was too much at once. Wait a moment, and try again.")],
  [["TOO_MANY_STREAMS"], t("You have too many tabs open. Close some of them.")],
  [["NO_ARCHIVE"], t("This server keeps no statistics or history.")],
  [["ARCHIVE_UNAVAILABLE"], t("Past matches cannot be read just now. Try again in a moment.")],
  [["STORE_FULL"], t("The server is full. Try again later.")],
];

export function hasReason(error: unknown, reason: Reason): boolean {
  return error instanceof CardhallError && error.reason === reason;
}

export function explain(error: unknown): string {
  if (!(error instanceof CardhallError)) return error instanceof Error ? error.message : String(error);
  if (error.reason === "REFUSED_BY_HOST") return error.message; // which the host wrote for the player
  const known = REFUSALS.find(([reasons]) => reasons.includes(error.reason));
  if (known) return known[1];
  return error.code === "unavailable"
    ? t("The server does not answer. Try again in a moment.")
    : t("The server could not do that. Reload the page, and try again.");
}
