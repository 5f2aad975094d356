import type { Desktop } from "@mishap/guest/desktop";

/** Other braces stay, since commands are full of them. */
export function fillPlaceholders(
  text: string,
  { password, screen }: Pick<Desktop, "password" | "screen">,
): string {
  const values: Record<string, string | number> = {
    CLIENT_PASSWORD: password,
    SCREEN_WIDTH: screen.width,
    SCREEN_HEIGHT: screen.height,
    SCREEN_WIDTH_HALF: Math.floor(screen.width / 2),
    SCREEN_HEIGHT_HALF: Math.floor(screen.height / 2),
  };
  return text.replaceAll(/\{([A-Z_]+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}
