const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 4;

/**
 * The second click of a double click was aimed at what the first one hit. If another button or link has taken that
 * place since, as Resume takes Pause's, the click is dropped.
 */
export function dropStrayClicks(): void {
  let aim: { event: MouseEvent; control: Element | null; label?: string | null } | undefined;
  function onClick(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest("button, a") : null;
    const label = control?.textContent;
    // Not every pointer counts its clicks, which matters where the second would undo the first.
    const isSecond = event.detail > 1 || (aim?.control?.matches(".reversible") && follows(aim.event, event));
    if (!isSecond) aim = { event, control, label };
    else if (control && (control !== aim?.control || label !== aim.label)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  window.addEventListener("click", onClick, { capture: true });
}

/** A click that a key made has a `detail` of 0, and no place. */
function follows(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return (
    second.detail > 0 &&
    distance <= DOUBLE_CLICK_PIXELS &&
    second.timeStamp - first.timeStamp < DOUBLE_CLICK_MS
  );
}
