// Checks a record's commitment and packs as docs/records.md specifies them, with none of cardhall's code.
// Run: node check-shuffles.mjs RECORD
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";

const ranks = "2 3 4 5 6 7 8 9 10 J C Q K A".split(" ");
const trumps = Array.from({ length: 21 }, (_, index) => `T${index + 1}`);
const order = [...[..."CDHS"].flatMap((suit) => ranks.map((rank) => rank + suit)), "FOOL", ...trumps];
order.push("JOKER", "REDJOKER");

function* stream(key, deal, shuffle) {
  for (let block = 0; ; block++) yield* createHmac("sha256", key).update(`${deal}/${shuffle}/${block}`).digest();
}

function shuffled(pack, key, deal, shuffle) {
  const cards = pack.split(" ").sort((one, other) => order.indexOf(one) - order.indexOf(other));
  const bytes = stream(key, deal, shuffle);
  for (let n = cards.length; n > 1; n--) {
    let byte;
    do byte = bytes.next().value;
    while (byte >= 256 - (256 % n));
    [cards[n - 1], cards[byte % n]] = [cards[byte % n], cards[n - 1]];
  }
  return cards.join(" ");
}

const { seed, commitment, entropy = [], packs = [], options } = JSON.parse(readFileSync(process.argv[2]));
if (createHash("sha256").update(seed).digest("hex") !== commitment) throw Error("the seed does not fit its hash");
const key = entropy.some(Boolean) ? [seed, ...entropy].join(":") : seed;
let [deal, shuffle] = [0, 0];
for (const [index, pack] of packs.entries()) {
  while (shuffled(pack, key, deal, shuffle) !== pack) {
    [deal, shuffle] = [deal + 1, 0];
    if (deal >= options.max_deals) throw Error(`pack ${index + 1} does not follow from the key`);
  }
  console.log(`pack ${index + 1} is shuffle ${shuffle++} of deal ${deal}`);
}
