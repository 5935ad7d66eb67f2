"""The rules, by chapter. T1-T52 are the clauses of docs/games/team_battle/rules.md."""
