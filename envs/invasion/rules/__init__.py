"""The rules, a chapter a file. Clause numbers (I1-I55) are those of docs/invasion_rules.md."""
