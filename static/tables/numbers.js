// Judging a plain answer in the page. The server judges it again, and all that is not plain.

const plain = (text) => text.trim().replace(/−/g, "-").replace(/\s+/g, " ");

function valueOf(text) {
  const [, whole = 0, top, bottom] = /^(?:(\d+) )?(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!top) return /^-?\d*\.?\d+$/.test(text) ? Number(text) : NaN;
  return whole && Number(top) >= Number(bottom) ? NaN : Number(whole) + top / bottom;
}

export const isSame = (typed, answer) => plain(typed) === plain(answer);

// True or false, or undefined where the server might take it for neither.
export function judge(typed, answer) {
  const [given, expected] = [typed, answer].map(plain);
  const hasLikeForm = ["/", "."].every((sign) => !given.includes(sign) || expected.includes(sign));
  if (!hasLikeForm || given.length > 12 || !Number.isFinite(valueOf(given))) return undefined;
  return Math.abs(valueOf(given) - valueOf(expected)) < 1e-13;
}
