"""The benchmark: exact counts from the emulators, and the tables of docs/speed.md."""
