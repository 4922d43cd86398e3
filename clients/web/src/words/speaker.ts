import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Face, FRENCH } from "../cards/faces";

/** How one table's seats and cards are named and drawn. */
export interface Speaker {
  names: string[];
  face: Face;
  /** Opens the rulebook at a rule. */
  showRule?: (rule: string) => void;
}

export const SpeakerContext = createContext<Speaker>({ names: [], face: FRENCH });

export function useSpeaker(): Speaker {
  return useContext(SpeakerContext);
}
