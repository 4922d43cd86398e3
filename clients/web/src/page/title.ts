import { useLayoutEffect } from "preact/hooks";

const parts = { news: "", page: "" };

function usePart(name: keyof typeof parts, text: string): void {
  useLayoutEffect(() => {
    parts[name] = text;
    document.title = [parts.news, parts.page, "cardhall"].filter(Boolean).join(" · ");
  }, [text]);
}

export function useTitle(title: string): void {
  usePart("page", title);
}

/** Goes before the page's own title. */
export function useTitleNews(news: string): void {
  usePart("news", news);
}
