// Fits a slide to the screen by measuring it, since only the browser knows how wide a name is.
// The children of its .paged part are shared among pages, and each page's type is as large as fits.

// As multiples of the projector's own type size.
const SMALLEST = 0.2;
const READABLE = 0.85;
const LARGEST = 2.4;
const PRECISION = 0.02;

// A list's head stays on every page.
const itemsOf = (slide) => [...slide.querySelectorAll(".paged > :not(.head)")];

function showOnly(slide, page) {
  for (const item of itemsOf(slide)) item.hidden = !page.includes(item);
  slide.querySelector(".paged").classList.toggle("alone", page.length === 1);
  slide.classList.remove("breaks-words");
}

function fitsAt(slide, size) {
  slide.style.setProperty("--fit", size);
  const parts = [slide, slide.querySelector(".paged")];
  return parts.every((part) => part.scrollHeight <= part.clientHeight && part.scrollWidth <= part.clientWidth);
}

/** An item whose width is set, as a step of the podium is, can be too narrow on a page that fits. */
const holdsWordsAt = (slide, size) => fitsAt(slide, size) && itemsOf(slide).every((item) => item.scrollWidth <= item.clientWidth);

function isReadable(slide, page) {
  showOnly(slide, page);
  // A list's columns are no wider with fewer lines, so more pages would not help a long word.
  slide.classList.toggle("breaks-words", Boolean(slide.querySelector(".whereabouts")));
  return fitsAt(slide, READABLE);
}

/** The slide's items on the fewest even pages that can be read, or else one to a page. */
export function pagesOf(slide) {
  const items = itemsOf(slide);
  for (let count = 1; count < items.length; count++) {
    const start = (number) => Math.ceil((number * items.length) / count);
    const pages = Array.from({ length: count }, (_, number) => items.slice(start(number), start(number + 1)));
    if (pages.every((page) => isReadable(slide, page))) return pages;
  }
  return items.map((item) => [item]);
}

export function showPage(slide, page) {
  // A word is broken only as the last way to keep the type from shrinking.
  showOnly(slide, page);
  const breaksWords = slide.classList.toggle("breaks-words", !holdsWordsAt(slide, READABLE));
  let [fitting, tooLarge] = [SMALLEST, breaksWords ? READABLE + PRECISION : LARGEST];
  while (tooLarge - fitting > PRECISION) {
    const size = (fitting + tooLarge) / 2;
    if (holdsWordsAt(slide, size)) fitting = size;
    else tooLarge = size;
  }
  slide.style.setProperty("--fit", fitting);
}
