"""Following a live game from the keyboard: keys to steps, steps to events, events to views."""
