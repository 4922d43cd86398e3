#!/usr/bin/env bash
# A whole match by curl and jq, which prints its record: match.sh http://HOST:PORT > match.json
set -euo pipefail
url=${1:-http://127.0.0.1:8080}
token=

call() { # SERVICE/METHOD JSON
  curl -sS --fail-with-body "$url/cardhall.v1.$1" -d "$2" \
    -H 'content-type: application/json' -H "authorization: Bearer $token"
}

token=$(call PlayerService/CreateGuest '{"name": "Curl"}' | jq -r .token)
table=$(call TableService/CreateTable '{"game": "scarto", "options": {"max_deals": 1},
  "seats": [{}, {"bot": "random"}, {"bot": "random"}]}' | jq '{tableId: .table.id}')
call TableService/JoinTable "$table" >/dev/null

written='[.text, .amount.min | values] | join(" ")' # a choice with an amount needs a number after its text
while view=$(call TableService/GetView "$table"); [[ $view != *TABLE_STATUS_FINISHED* ]]; do
  move=$(jq ".view | select(.choices) | $table + {turn, move: (.choices[0] | $written)}" <<<"$view")
  if [[ $move ]]; then call TableService/PlayMove "$move" >/dev/null; else sleep 0.05; fi
done
call TableService/GetRecord "$table" | jq .record
