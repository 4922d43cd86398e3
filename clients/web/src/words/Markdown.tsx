// A plugin brings its own rulebook, so Markdown becomes elements and never HTML.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";

const RULE_NUMBER = /^[A-Z]+\d+\b/;

function all(tokens: Token[]): ComponentChild[] {
  return tokens.map((token) => one(token as MarkedToken));
}

function row(cells: Tokens.TableCell[], tag: "th" | "td") {
  return <tr>{cells.map((cell) => h(tag, null, all(cell.tokens)))}</tr>;
}

function one(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case "heading":
      return h(`h${Math.min(6, token.depth + 1)}`, null, all(token.tokens));
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "list":
      return h(token.ordered ? "ol" : "ul", null, all(token.items));
    case "list_item":
      return <li>{all(token.tokens)}</li>;
    case "strong":
      return <strong data-rule={RULE_NUMBER.exec(token.text)?.[0]}>{all(token.tokens)}</strong>;
    case "em":
    case "blockquote":
      return h(token.type, null, all(token.tokens));
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <pre>{token.text}</pre>;
    case "table":
      return (
        <table>
          <thead>{row(token.header, "th")}</thead>
          <tbody>{token.rows.map((cells) => row(cells, "td"))}</tbody>
        </table>
      );
    default:
      return "tokens" in token && token.tokens ? all(token.tokens) : "text" in token && token.text;
  }
}

export function Markdown({ text }: { text: string }) {
  return useMemo(() => <div class="prose">{all(Lexer.lex(text))}</div>, [text]);
}
