import { RULES } from "@mishap/schemas/common/model";
import type { ModelListing } from "@mishap/schemas/jobs/model-listing";
import { type ComponentProps, type ReactNode, useId } from "react";
import { useApi } from "../api/use-api.ts";
import { describeKeys, modelChoices } from "./model-choices.ts";

type Player = keyof ModelListing["providers"];

interface ModelInputProps extends ComponentProps<"input"> {
  /** Whose keys count. Only a role can be played by `rules`. */
  playing: Player;
}

/** Free text, with suggestions. */
export function ModelInput({ playing, ...props }: ModelInputProps): ReactNode {
  const id = useId();
  const listing = useApi("models", []).data;
  const earlier = useApi("jobs", []).data?.items.map(({ settings }) => settings) ?? [];
  return (
    <>
      <input placeholder="provider/model" {...props} list={id} spellCheck={false} autoCapitalize="off" />
      <datalist id={id}>
        {playing === "judge" && <option value={RULES} label="free, and no model" />}
        {listing &&
          modelChoices(listing, listing.providers[playing], earlier).map(([model, about]) => (
            <option key={model} value={model} label={about} />
          ))}
      </datalist>
    </>
  );
}

export function useKeysHint(playing: Player): string {
  const listing = useApi("models", []).data;
  return listing ? describeKeys(listing.providers[playing]) : "";
}
