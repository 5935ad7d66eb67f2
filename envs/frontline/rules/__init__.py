"""The rules, by chapter. F1 to F51 are the clauses of docs/games/frontline/rules.md."""
