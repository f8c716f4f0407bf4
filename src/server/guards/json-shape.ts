import { enforce, type Limits } from './limits';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Where the string that opens at `start` closes: at a quote after an even number of backslashes, or with the text. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(end - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Parsed JSON can take twenty times the room of its text, so the text is measured before it is parsed. */
export function checkJsonShape(text: string, limits: Limits): void {
  let values = 0;
  let nesting = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text.charCodeAt(index);
    if (character === QUOTE) index = endOfString(text, index);
    else if (character === COMMA) enforce(limits, 'jsonValues', ++values);
    else if (character === CLOSE_LIST || character === CLOSE_OBJECT) nesting--;
    else if (character === OPEN_LIST || character === OPEN_OBJECT) {
      enforce(limits, 'jsonValues', ++values);
      enforce(limits, 'nesting', ++nesting);
    }
  }
}
