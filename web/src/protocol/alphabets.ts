// Made by scripts/generate from src/parlor/language.

export const FILES = {"plain": ["A", "B", "C", "D", "E", "F", "G", "H"], "nato": ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel"], "fide": ["Anna", "Bella", "Cesar", "David", "Eva", "Felix", "Gustav", "Hector"]};
export const RANKS = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
