import { kept } from "./store";

/** What each pace makes of the bots' pauses, and of the time for which a trick stays. */
export const PACES = { relaxed: 1.7, normal: 1, brisk: 0.5, instant: 0 };

export const pace = kept<keyof typeof PACES>("pace", "normal");
/** Empty for each game's own. */
export const chosenFace = kept("face", "");
/** Empty for the system's. */
export const theme = kept("theme", "");

export function paced(milliseconds: number): number {
  return milliseconds * (PACES[pace.value] ?? 1);
}

function applyTheme(): void {
  document.documentElement.dataset.theme = theme.value;
}

applyTheme();
theme.listen(applyTheme);
