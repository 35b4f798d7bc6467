// A button that goes away when tapped leaves something else under the second half of a double tap.

const DOUBLE_TAP_MS = 500;

export function ignoreSecondTap() {
  document.body.classList.add("ignoring-taps");
  setTimeout(() => document.body.classList.remove("ignoring-taps"), DOUBLE_TAP_MS);
}
