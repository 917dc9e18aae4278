// The `events` module of a game whose `move` events have a `notation`.

export const numbered = "move";
