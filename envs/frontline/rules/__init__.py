"""The rules, by chapter. F1 to F51 are the clauses of docs/frontline_rules.md."""
