// The board as one tab stop, inside which the arrows go by what is seen, however it is turned.

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement[]} buttons
 * @param {Element} from
 * @param {[number, number]} direction
 */
function neighbour(buttons, from, [right, down]) {
  const start = from.getBoundingClientRect();
  const ahead = buttons.flatMap((button) => {
    const { left, top } = button.getBoundingClientRect();
    const [x, y] = [left - start.left, top - start.top];
    const [along, across] = [x * right + y * down, Math.abs(x * down + y * right)];
    return along > 20 && across < 20 ? [{ button, along }] : [];
  });
  return ahead.sort((a, b) => a.along - b.along)[0]?.button;
}

/**
 * @param {HTMLElement} box
 * @param {HTMLElement[]} buttons
 */
export function steer(box, buttons) {
  /** @param {EventTarget | null} chosen */
  function rest(chosen) {
    for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
  }

  rest(buttons[0]);
  box.addEventListener("focusin", (event) => rest(event.target));
  box.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.metaKey || !(event.target instanceof Element)) return;
    event.preventDefault();
    neighbour(buttons, event.target, direction)?.focus();
  });
  return { focus: () => buttons.find((button) => button.tabIndex === 0)?.focus() };
}
