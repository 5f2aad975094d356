import { RULES } from "@mishap/schemas/common/model";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { ModelListing } from "@mishap/schemas/jobs/model-listing";
import { type ComponentProps, type ReactNode, useId } from "react";
import { useApiOnce } from "../api/use-api.ts";
import { describeKeys, modelChoices } from "./model-choices.ts";

type Player = keyof ModelListing["providers"];

interface ModelInputProps extends ComponentProps<"input"> {
  /** Whose keys count. Only a role can be played by `rules`. */
  playing: Player;
}

/** Free text, with suggestions. */
export function ModelInput({ playing, ...props }: ModelInputProps): ReactNode {
  const id = useId();
  const listing = useApiOnce("models", []).data;
  const earlier = useRecentSettings();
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

/** Of the latest jobs, whose agents and models are offered again. */
export function useRecentSettings(): JobSettings[] {
  return useApiOnce("jobs", [{ limit: 50 }]).data?.items.map(({ settings }) => settings) ?? [];
}

export function useKeysHint(playing: Player): string {
  const listing = useApiOnce("models", []).data;
  return listing ? describeKeys(listing.providers[playing]) : "";
}
