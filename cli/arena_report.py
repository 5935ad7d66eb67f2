"""The arena's report, for a terminal."""

from typing import Any

from . import common

WIDEST_MATRIX = 10  # agents. With more, the matrix is only in the heat map and the JSON.


def print_report(title: str, report: dict[str, Any]) -> None:
    common.print_heading(f"{title}: {report['games']:,} games a pair", report)
    if not report["games"]:
        return
    console, ratings = common.console(), report["ratings"]
    ranked = sorted(ratings, key=lambda label: -ratings[label]["elo"])
    console.print("", _ratings(report, ranked))
    if 2 < len(ranked) <= WIDEST_MATRIX:
        console.print("", _matrix(report["payoffs"], ranked))
    console.print("", _pairs(report["pairs"]))
    if report["methods"]:
        methods = common.table("Method", "Seeds", "Mean Elo", "95% interval over seeds")
        for method, rating in report["methods"].items():
            methods.add_row(method, str(len(rating["agents"])), *_elo(rating))
        console.print("", methods)
    if report["ladder"]:
        console.print("", _ladder(report["ladder"]))
    print("", *_notes(report), *common.agent_notes(report), *_faults(report), sep="\n")


def print_leaderboard(board: dict[str, Any]) -> None:
    for report in board["tables"].values():
        common.print_heading(f"{report['env']}: {report['games']:,} games a pair", report)
        common.console().print("", _ladder(report["ladder"]))
        print(*common.agent_notes(report), *_faults(report), "", sep="\n")


def print_exploit(title: str, report: dict[str, Any]) -> None:
    common.print_heading(f"{title}: exploiting {report['agent']}, {report['games']:,} games", report)
    if not report["games"]:
        return
    rate, interval = common.rate(report["win_rate"])
    print(f"\nAfter {report['steps']:,} training decisions, a best response wins {rate} ({interval});")
    print(f"{report['fair_share']:.1%} would be even. Its mean return: {common.mean(report['mean_return'])}.")
    for side, estimate in enumerate(report["win_rate_by_side"]):
        print("As side {}, it wins {} ({}).".format(side, *common.rate(estimate)))
    print("These are lower bounds on how far the agent can be exploited: more training may find more.")
    for note in common.agent_notes(report):
        print(note)


def _ratings(report: dict[str, Any], ranked: list[str]) -> Any:
    table = common.table("Agent", "Elo", "95% interval", "Mean score")
    for rank, label in enumerate(ranked, 1):
        elo = ("0", "anchor") if label == report["anchor"] else _elo(report["ratings"][label])
        scores = report["payoffs"][label].values()
        table.add_row(f"{rank}. {label}", *elo, f"{sum(scores) / len(scores):.1%}")
    return table


def _ladder(ladder: dict[str, Any]) -> Any:
    table = common.table(f"Ladder {ladder['version']}", "Mean score", "95% interval")
    scores = ladder["scores"] | ladder.get("rung_scores", {})
    for label in sorted(scores, key=lambda label: -scores[label]["value"]):
        table.add_row(label, *common.rate(scores[label]))
    return table


def _matrix(payoffs: dict[str, dict[str, float]], ranked: list[str]) -> Any:
    table = common.table("Score against", *(f"{rank}." for rank in range(1, len(ranked) + 1)))
    for rank, label in enumerate(ranked, 1):
        table.add_row(
            f"{rank}. {label}", *("" if each == label else f"{payoffs[label][each]:.0%}" for each in ranked)
        )
    return table


def _pairs(pairs: list[dict[str, Any]]) -> Any:
    table = common.table("Pair", "W-L-other", "Score", "95% interval", "Mean return")
    for pair in pairs:
        record = f"{pair['wins']}-{pair['losses']}-{pair['draws'] + pair['truncated']}"
        table.add_row(
            " v ".join(pair["agents"]), record, *common.rate(pair["score"]), common.mean(pair["mean_return"])
        )
    return table


def _elo(rating: dict[str, Any]) -> tuple[str, str]:
    return f"{rating['elo']:+z.0f}", f"{rating['low']:+z.0f} to {rating['high']:+z.0f}"


def _notes(report: dict[str, Any]) -> list[str]:
    notes = [f"The first seat's mean return: {common.mean(report['first_seat_return'])}."]
    for label, scores in report["payoffs"].items():
        if set(scores.values()) in ({0.0}, {1.0}):
            notes.append(
                f"{label} {'won' if any(scores.values()) else 'lost'} every game, "
                "so its true rating may lie beyond its interval."
            )
    if test := report["sprt"]:
        first, second = report["agents"]
        gap = f"Elo above {second}"
        verdict = {
            "elo1": f"{first} is more than {test['elo0']:g} {gap} (alpha {test['alpha']:g})",
            "elo0": f"{first} is less than {test['elo1']:g} {gap} (beta {test['beta']:g})",
            None: "undecided; play more games",
        }[test["accepted"]]
        notes += [
            f"Sequential test: {verdict}.",
            "Its log-likelihood ratio is {log_ratio:.2f}, with bounds {lower:.2f} and {upper:.2f}.".format(
                **test
            ),
            "Stopping early biases the ratings. To measure the size of a lead, run without --sprt.",
        ]
    return notes


def _faults(report: dict[str, Any]) -> list[str]:
    lines = []
    cost = "forfeited" if report["on_error"] == "forfeit" else "was given random moves in"
    for label, faults in report["faults"].items():
        lines.append(f"\n{label} failed, and {cost} {faults['games']:,} of its games. The first failures:")
        lines += [
            f"  seed {each['seed']}, game {each['game']} of {' v '.join(each['agents'])}: "
            f"{each['message']:.300}"
            for each in faults["first"]
        ]
    if lines:
        lines.append(
            "To reproduce one, run that pair with that --seed, the same --games, and --on-error raise."
        )
    return lines
