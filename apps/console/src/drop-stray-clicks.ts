/**
 * The second click of a double click was aimed at what the first one hit. If another button or link has taken that
 * place since, as Resume takes Pause's, the click is dropped.
 */
export function dropStrayClicks(): void {
  let aim: { control: Element | null; label?: string | null } = { control: null };
  function onClick(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest("button, a") : null;
    const label = control?.textContent;
    if (event.detail < 2) aim = { control, label };
    else if (control && (control !== aim.control || label !== aim.label)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  window.addEventListener("click", onClick, { capture: true });
}
