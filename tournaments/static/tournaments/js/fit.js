// A frame of fixed size shrinks its type until all of it is in sight, so that no name is clipped.

const SMALLEST = 0.3;
const STEP = 0.04;

export function fit(frame) {
  for (let scale = 1; scale >= SMALLEST; scale -= STEP) {
    frame.style.setProperty("--fit", scale);
    if (frame.scrollHeight <= frame.clientHeight + 1) return;
  }
}
