"""Prints the names of the files and ranks for the client, so that it says what the grammar hears."""

import json

from parlor.language.words import FIDE_FILES, NATO_FILES, PLAIN_FILES, PLAIN_RANKS

files = {"plain": PLAIN_FILES, "nato": NATO_FILES, "fide": FIDE_FILES}
titled = {alphabet: [name.title() for name in names] for alphabet, names in files.items()}
print("// Made by scripts/generate from src/parlor/language.\n")
print(f"export const FILES = {json.dumps(titled)};")
print(f"export const RANKS = {json.dumps(PLAIN_RANKS)};")
