import { z } from "zod";
import { type Check, GetterName } from "../checks.ts";
import { parsePart, Unscorable } from "../metric.ts";

/** The release that requirements.txt pins. A test holds the names below against it. */
export const PACKAGE = "desktop-env 1.0.2";

export const METRICS = words(`
  check_accessibility_tree check_auto_saving_time check_brightness_decrease_and_structure_sim
  check_config_status check_contrast_increase_and_structure_sim check_csv check_direct_json_object
  check_enabled_experiments check_file_exists_and_structure_sim check_font_size check_global_key_play_pause
  check_gnome_favorite_apps check_green_background check_highlighted_words check_history_deleted
  check_html_background_image check_image_file_size check_image_mirror check_image_size
  check_image_stretch_and_center check_include_exclude check_italic_font_size_14 check_json
  check_json_keybindings check_json_settings check_left_panel check_libre_locale check_line_number
  check_list check_moved_jpgs check_mp3_meta check_no_duplicates check_one_instance_when_started_from_file
  check_page_number_colors check_palette_and_structure_sim check_pdf_pages check_presenter_console_disable
  check_python_file_by_test_suite check_qt_bgcone check_qt_max_volume check_qt_minimal_view
  check_qt_slider_colours check_saturation_increase_and_structure_sim check_sharper
  check_slide_numbers_color check_slide_orientation_Portrait check_strikethrough check_structure_sim
  check_structure_sim_resized check_tabstops check_text_enlarged check_textbox_on_leftside
  check_thunderbird_filter check_thunderbird_folder check_thunderbird_prefs check_transition
  check_triangle_position compare_answer compare_archive compare_audios compare_conference_city_in_order
  compare_config compare_contains_image compare_csv compare_docx_files
  compare_docx_files_and_ignore_new_lines compare_docx_images compare_docx_lines compare_docx_tables
  compare_epub compare_font_names compare_highlighted_text compare_htmls compare_image_list compare_images
  compare_init_lines compare_insert_equation compare_line_spacing compare_pdf_images compare_pdfs
  compare_pptx_files compare_python_pure_text compare_references compare_result_files
  compare_subscript_contains compare_table compare_terminal_and_txt compare_text_file
  compare_time_in_speedtest_results compare_triangle_positions compare_unique_train_records compare_videos
  compare_zip_files contains_page_break decrease_brightness diff_text_file evaluate_alignment
  evaluate_colored_words_in_tables evaluate_conversion evaluate_presentation_fill_to_rgb_distance
  evaluate_spacing evaluate_strike_through_last_paragraph exact_match file_contains find_default_font
  fuzzy_match fuzzy_place_math has_page_numbers_in_footers increase_saturation
  is_added_to_steam_cart is_cookie_deleted is_expected_active_tab is_expected_active_tab_approximate
  is_expected_bookmarks is_expected_installed_extensions is_expected_search_query is_expected_tabs
  is_expected_url_pattern_match is_extension_installed is_first_line_centered is_gold_text_included_in_pdf
  is_in_list is_in_vm_clickboard is_included_all_json_objects is_shortcut_on_desktop is_utc_0
  is_vlc_fullscreen is_vlc_playing is_vlc_recordings_folder literal_match match_in_list run_sqlite3`);

export const TABLE_CHECKS = words(`
  chart check_cell col_props data_validation filter freeze pivot_table row_props sheet_data sheet_fuzzy
  sheet_name sheet_print sparkline style zoom`);

/** These read the files of Chrome's profile. */
export const PROFILE_GETTERS = words(`
  bookmarks chrome_font_size chrome_language cookie_data data_delete_automacally default_search_engine
  enable_do_not_track enable_enhanced_safety_browsing enable_safe_browsing enabled_experiments
  find_installed_extension_name find_unpacked_extension_path history new_startup_page profile_name`);

/** These drive Chrome through its DevTools port. */
export const BROWSER_GETTERS = words(`
  active_tab_html_parse active_tab_info open_tabs_info page_info pdf_from_url`);

const OTHER_GETTERS = words(`
  accessibility_tree active_tab_url_parse active_url_from_accessTree audio_in_slide
  background_image_in_slide cache_file cloud_file content_from_vm_file default_video_player gimp_config_file
  list_directory macys_product_url_parse rule rule_relativeTime shortcuts_on_desktop time_diff_range
  url_dashPart url_path_parse vlc_config vlc_playing_info vm_command_error vm_command_line vm_file
  vm_screen_size vm_terminal_output vm_wallpaper vm_window_size vscode_config`);

export const GETTERS: ReadonlySet<string> = PROFILE_GETTERS.union(BROWSER_GETTERS).union(OTHER_GETTERS);

const liveWeb = "reads a site on the live web";
const hostFiles = "reads the scoring machine's own files";

export const REFUSED_METRICS: ReadonlyMap<string, string> = new Map([
  ["check_file_exists", hostFiles],
  ["check_python_file_by_gold_file", "is empty in OSWorld's package"],
  ["compare_image_text", "needs EasyOCR, with PyTorch and a model that it downloads"],
  ["get_unique_train_ids", "gives no score"],
]);

export const REFUSED_GETTERS: ReadonlyMap<string, string> = new Map([
  ["conference_city_in_order", hostFiles],
  ["googledrive_file", "needs a real Google account"],
  ["gotoRecreationPage_and_get_html_content", liveWeb],
  ["info_from_website", liveWeb],
  ["number_of_search_results", liveWeb],
  ["replay", "gives no value"],
]);

const TableOptions = z.object({ rules: z.array(z.object({ type: z.string() })).min(1) });

/** Throws `Unscorable` unless OSWorld's evaluators can score a check here. It needs no installation. */
export function requireInCatalogue({ func, result, expected, options }: Check): void {
  requireName("metric", func, METRICS, REFUSED_METRICS);
  for (const [field, getter] of Object.entries({ result, ...(expected ? { expected } : {}) })) {
    requireName("getter", parsePart(field, GetterName, getter).type, GETTERS, REFUSED_GETTERS);
  }
  if (func !== "compare_table") return;
  for (const { type } of parsePart("options", TableOptions, options).rules) {
    requireName("check of compare_table", type, TABLE_CHECKS);
  }
}

function requireName(
  kind: string,
  name: string,
  known: ReadonlySet<string>,
  refused?: ReadonlyMap<string, string>,
): void {
  if (known.has(name)) return;
  const why = refused?.get(name) ?? `is not in OSWorld's ${PACKAGE}`;
  throw new Unscorable(`The ${kind} "${name}" is not supported: it ${why}`);
}

function words(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}
