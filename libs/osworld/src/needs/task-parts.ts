import type { Task } from "@mishap/schemas/tasks/task";
import { z } from "zod";

/** OSWorld's getters that read the browser's open pages. */
export const browserPages: ReadonlySet<string> = new Set([
  ...["active_tab_html_parse", "active_tab_info", "active_tab_url_parse", "active_url_from_accessTree"],
  ...["open_tabs_info", "url_dashPart", "url_path_parse"],
]);

/** Those that read what the browser keeps on disk. */
export const browserProfile: ReadonlySet<string> = new Set([
  ...["bookmarks", "chrome_font_size", "chrome_language", "cookie_data", "data_delete_automacally"],
  ...["default_search_engine", "enable_do_not_track", "enable_enhanced_safety_browsing"],
  ...["enable_safe_browsing", "enabled_experiments", "find_installed_extension_name"],
  ...["find_unpacked_extension_path", "history", "new_startup_page", "profile_name"],
]);

const Getter = z.looseObject({ type: z.string() });
const PlacedFiles = z.array(z.object({ path: z.string() })).catch([]);

/** What a task's scorer reads, as results or as expected values. */
export function gettersOf({ evaluator }: Task): z.infer<typeof Getter>[] {
  return [evaluator?.result, evaluator?.expected]
    .flat()
    .flatMap((getter) => Getter.safeParse(getter).data ?? []);
}

/** Where setup puts the files that it downloads or uploads. */
export function filesPlacedBy({ config = [] }: Task): string[] {
  return config.flatMap(({ parameters }) => PlacedFiles.parse(parameters.files)).map(({ path }) => path);
}
