import type { Game } from "@cardhall/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Face, FRENCH } from "../cards/faces";

/** How one table's seats, cards, zones and moves are named and drawn. */
export interface Speaker {
  names: string[];
  face: Face;
  game?: Game;
  /** Opens the rulebook at a rule. */
  showRule?: (rule: string) => void;
}

export const SpeakerContext = createContext<Speaker>({ names: [], face: FRENCH });

export function useSpeaker(): Speaker {
  return useContext(SpeakerContext);
}
