// A button that goes away when tapped leaves something else under the second half of a double tap.

export const DOUBLE_TAP_MS = 500;

export function ignoreSecondTap(milliseconds = DOUBLE_TAP_MS) {
  document.body.classList.add("ignoring-taps");
  setTimeout(() => document.body.classList.remove("ignoring-taps"), milliseconds);
}
