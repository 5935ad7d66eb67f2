"""The rules, a chapter a file. Clause numbers (I1-I55) are those of docs/games/invasion/rules.md."""
