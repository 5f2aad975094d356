import { type RefObject, useEffect, useRef } from "react";

interface Place {
  step: number | undefined;
  chosen: string | undefined;
  isListing: boolean;
  isSought: boolean;
}

/** Keeps the step in view, for the element that holds the replay. A page that opens unasked stays at its top. */
export function useScrollToStep({
  step,
  chosen,
  isListing,
  isSought,
}: Place): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  const place = `${step} ${chosen} ${isListing}`;
  const lastPlace = useRef(place);
  useEffect(() => {
    const replay = ref.current;
    if (!replay || (place === lastPlace.current && !isSought)) return;
    lastPlace.current = place;
    const inTranscript = replay.querySelector('.transcript > :has([aria-current="step"])');
    if (inTranscript) inTranscript.scrollIntoView();
    else if (isSought || replay.getBoundingClientRect().top < 0) replay.scrollIntoView();
    replay.querySelector(".changes > [aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [place, isSought]);
  return ref;
}
