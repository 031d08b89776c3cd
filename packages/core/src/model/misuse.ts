/** A controller used the library wrongly. The message quotes no object's content, so it is always safe to show. */
export class Misuse extends TypeError {}
