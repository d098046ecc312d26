import tokens from '../theme.css';
import box from './element.css';

const inherited = Array.from(tokens.matchAll(/--ts-[\w-]+(?=:)/g), ([name]) => `${name}: inherit;`);
/** A view inside another element takes that element's tokens, in place of its own defaults. */
const nestedViews = `graph-view, tensor-view { ${inherited.join(' ')} }`;

/** What the styles of every shadow root begin with. */
export const elementStyles = tokens + nestedViews + box;
