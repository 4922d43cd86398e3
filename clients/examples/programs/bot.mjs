// A bot for any game, with no library: cardhall tournament run libera "cmd:node bot.mjs" greedy
import { createInterface } from "node:readline";

let turn;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.choices) {
    turn = message;
    // Ask how each choice fares on eight guesses at the hidden cards.
    console.log(turn.choices.length > 1 ? "?simulate 8" : move(turn.choices[0]));
  } else if (message.samples) {
    const totals = turn.choices.map((_, place) =>
      message.samples.reduce((sum, { points }) => sum + points[place][turn.seat], 0),
    );
    console.log(move(turn.choices[totals.indexOf(Math.max(...totals))]));
  }
}

// A choice with a range, such as a bet, needs a number after its text.
function move({ text, amount }) {
  return amount ? `${text} ${amount.min}` : text;
}
