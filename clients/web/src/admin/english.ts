// The console is in English alone. In its build this stands for words/language.ts, which shared controls use.
export function t(text: string): string {
  return text;
}
